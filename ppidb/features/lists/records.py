"""The gene lists that a database holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from ppidb.store import catalog
from ppidb.store.connection import Connection
from ppidb.store.rows import Rows


@dataclass(frozen=True)
class ListRecord:
    """A row of `gene_list`, with that of `list_connectivity` if it has one."""

    list: str
    dataset: str
    input: str
    background: str | None
    list_size: int
    background_size: int
    n_added: int
    n_annotated: int
    n_background_annotated: int
    min_term_size: int
    max_term_size: int | None
    n_terms: int
    run: str | None
    n_proteins: int | None
    n_interactions: int | None
    expected: float | None
    p: float | None
    n_left_out: int

    @property
    def n_genes(self) -> int:
        return self.list_size + self.n_left_out

    @property
    def counts_only_annotated(self) -> bool:
        """A list that ppidb 0.2.0 tested may count others, even without a background."""
        return not self.background and self.background_size == self.n_background_annotated

    @property
    def against(self) -> str:
        """Its background, for a sentence."""
        source = f"genes of {self.background or 'the annotations'}"
        genes = "annotated genes" if self.counts_only_annotated else source
        return f"the {self.background_size:,} {genes}"


def list_records(con: Connection, names: Sequence[str] = ()) -> list[ListRecord]:
    """Those that are named, or else all, the latest last."""
    wanted = [catalog.find(con, "list", name) for name in names] or catalog.names(con, "list")
    query = "FROM list_sizes($wanted::VARCHAR[]) LEFT JOIN list_connectivity USING (list)"
    found = con.all(ListRecord, query, wanted=wanted) if wanted else []
    return sorted(found, key=lambda record: wanted.index(record.list))


def list_record(con: Connection, name: str | None) -> ListRecord:
    """By default the latest."""
    return list_records(con, [catalog.find(con, "list", name)])[0]


def holds_only_lists(con: Connection) -> bool:
    return bool(catalog.names(con, "list")) and not catalog.names(con, "run")


def each_list(con: Connection, macro: str, lists: Sequence[ListRecord]) -> Rows:
    return Rows.joined(con.table(macro, found.list) for found in lists)
