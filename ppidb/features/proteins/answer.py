"""What `show PROTEIN` gives."""

from dataclasses import dataclass
from typing import Self

from ppidb.errors import PpidbError
from ppidb.features.clustering.records import (
    RunRecord,
    dataset_and_run,
    latest_whole_run,
    run_record,
)
from ppidb.features.datasets.records import PREDICTED, Transferred, has_network
from ppidb.features.names import matching
from ppidb.features.partners.methods import verdict
from ppidb.features.prediction.caveats import Silence
from ppidb.features.prediction.options import DEFAULT_METHOD, MIN_SCORE
from ppidb.features.proteins.ends import as_bait
from ppidb.prose import counted, some
from ppidb.store import catalog
from ppidb.store.connection import Connection
from ppidb.store.rows import Row, Rows, Tables

NO_RUN = "The dataset has no clusters yet: `ppidb cluster` makes them."


@dataclass(frozen=True)
class Meaning:
    """What a name means in a dataset."""

    dataset: str
    run: RunRecord | None
    explained: Rows
    protein: str | None
    product: str | None

    @classmethod
    def of(cls, con: Connection, name: str, dataset: str, run: RunRecord | None) -> Self:
        matching.link_names(con, dataset, "SELECT $name", name=as_bait(con, dataset, name))
        con.script("contents/explain", dataset=dataset)
        (row,) = explained = con.result("FROM explained")
        return cls(dataset, run, explained, row["protein"], row["product"])

    def table(self, con: Connection, name: str) -> Rows:
        if name == "terms" and self.product and not self.protein:
            return con.table("product_terms", self.dataset, self.product)
        if name == "partners":
            query = "FROM show_partners($dataset, $protein, run_name := $own)"
            return con.result(query, self, own=self.run and self.run.run)
        return con.table(f"show_{name}", self.dataset, self.protein)


def _meanings(con: Connection, name: str, dataset: str | None, run: str | None) -> list[Meaning]:
    """In each dataset. The first is the one to answer from: the latest run's that has it."""
    if dataset is not None or run is not None:
        dataset, run = dataset_and_run(con, dataset, run)
        return [Meaning.of(con, name, dataset, run_record(con, run) if run else None)]
    clustered = con.column("SELECT dataset FROM runs_by_precedence() WHERE is_whole")
    datasets = dict.fromkeys([*clustered, *reversed(catalog.names(con, "dataset"))])
    found = [Meaning.of(con, name, own, latest_whole_run(con, own)) for own in datasets]
    return sorted(
        found,
        key=lambda own: (not (own.protein and has_network(con, own.dataset)), not own.product),
    )


def _why_absent(con: Connection, name: str, meant: Meaning) -> str:
    """For a name that is no protein of the network."""
    if meant.explained["matched_by"] == ["ambiguous"]:
        return f"{{}} is ambiguous: {meant.explained['explanation'][0].partition(';')[0]}."
    if not has_network(con, meant.dataset):
        return f"{{}} is annotated, and the dataset {meant.dataset} has no network."
    opening = (
        f"{{}} is {'annotated, but ' * bool(meant.product)}not in the network {meant.dataset}."
    )
    if baits := con.column(
        """SELECT DISTINCT bait FROM pull_down
           JOIN (SELECT dataset, protein AS prey, product FROM detected_protein)
               USING (dataset, prey)
           WHERE dataset = $dataset AND (product = $product OR prey = $name) ORDER BY bait""",
        meant,
        name=name,
    ):
        return f"{opening} It was detected with {some(baits)}, and did not pass the filters."
    if con.rows(
        """FROM evidence JOIN dataset ON list_contains(networks, network)
           WHERE dataset = $dataset AND list_has_any([name_a, name_b], [$name, $product])
           LIMIT 1""",
        meant,
        name=name,
    ):
        return f"{opening} The filters left out all of its rows."
    query = "SELECT count(*) FROM protein WHERE dataset = $dataset AND product IS NULL"
    if meant.product and (n := con.value(query, meant)):
        return (
            f"{opening} It may be there under an older name, as {counted(n, 'name')} matched no "
            "gene. --aliases adds such names, from an older GAF file or from a table that has "
            "previous symbols, such as HGNC's complete set."
        )
    return opening


def _predictions(con: Connection, meant: Meaning) -> tuple[Rows, str | None]:
    """The protein's rows of the exported table, or else why it has none."""
    run = meant.protein and meant.run and meant.run.run
    query = "SELECT product IS NOT NULL AND n_informative = 0 FROM protein"
    is_unknown = con.value(f"{query} WHERE dataset = $dataset AND protein = $protein", meant)
    found = con.result(
        """FROM predict($own, proteins := [$protein], min_score := $least, only_unknown := $unknown)
           WHERE matched""",
        meant,
        own=run,
        least=None if is_unknown else MIN_SCORE,
        unknown=bool(is_unknown),
    )
    if found:
        return found, None
    if Transferred.of(con, meant.dataset).terms:
        return found, PREDICTED.format(meant.dataset)
    if not meant.protein:
        return found, "Terms are predicted only for proteins of the network."
    silence = Silence.of(con, meant.dataset, meant.run, DEFAULT_METHOD)
    return found, silence.on(meant.protein, bool(meant.product), bool(is_unknown))


def _place(con: Connection, name: str, meant: Meaning) -> Row:
    place: Row = dict.fromkeys(["complex", "is_known_member", "cluster", "region", "region_name"])
    if not meant.protein or not has_network(con, meant.dataset):
        return place | {"answer": _why_absent(con, name, meant)}
    if not meant.run:
        return place | {"answer": f"{{}} is in the network {meant.dataset}. {NO_RUN}"}
    (found,) = con.dicts(
        """SELECT * EXCLUDE (protein, symbol) FROM show_places($run, proteins := [$protein])
           LEFT JOIN (SELECT region, name AS region_name FROM region WHERE run = $run)
               USING (region)""",
        run=meant.run.run,
        protein=meant.protein,
    )
    return place | found


def _names(con: Connection, name: str, meant: Meaning) -> Row:
    (found,) = con.dicts(
        """SELECT
               coalesce(own.symbol, gene.symbol, $name) AS symbol,
               coalesce(accession, $product) AS accession,
               list_sort(list_filter(list_distinct(coalesce(spelt, []) || coalesce(synonyms, [])),
                   lambda other: other <> coalesce(own.symbol, gene.symbol))) AS other_names,
               degree
           FROM (FROM dataset WHERE dataset = $dataset)
           LEFT JOIN (FROM protein WHERE protein = $protein) own USING (dataset)
           LEFT JOIN (FROM product WHERE product = $product) gene USING (annotations)
           LEFT JOIN (FROM protein_accessions($dataset) WHERE protein = $protein) ON true
           CROSS JOIN (SELECT list(name) AS spelt FROM name_match
               WHERE dataset = $dataset AND protein = $protein)""",
        meant,
        name=name,
    )
    return found


def about_protein(con: Connection, name: str, dataset: str | None, run: str | None) -> Tables:
    meanings = _meanings(con, name, dataset, run)
    if not meanings or not (
        any(own.protein or own.explained["matched_by"] != ["unmatched"] for own in meanings)
        or con.rows("FROM evidence WHERE $name IN (name_a, name_b) LIMIT 1", name=name)
    ):
        raise PpidbError(
            f"{name!r} is no input, dataset or run, and no dataset knows a protein of that name. "
            "`ppidb list` shows what there is."
        )
    lead, own_run = meanings[0], meanings[0].run and meanings[0].run.run
    predictions, why_none = _predictions(con, lead)
    about = {"dataset": lead.dataset, "run": own_run, "protein": lead.protein}
    about |= _names(con, name, lead) | _place(con, name, lead)
    about["answer"] = str(about["answer"]).replace("{}", str(about["symbol"]), 1)
    about["why_no_prediction"] = why_none
    about["transferred"] = Transferred.of(con, lead.dataset).remark
    tables = {
        "name": Rows.joined(own.explained for own in meanings),
        "protein": Rows({column: [value] for column, value in about.items()}),
    }
    for title in ("clusters", "terms", "partners"):
        tables[title] = Rows.joined(own.table(con, title) for own in meanings)
    if run is not None:
        tables["clusters"] = tables["clusters"].where("run", own_run.__eq__)
    tables["predictions"] = predictions
    if con.rows("FROM transfer WHERE dataset = $dataset", lead):
        query = "FROM export_transferred($dataset) WHERE product = $product"
        tables["transferred"] = con.result(query, lead)
    if lead.protein and verdict(con, lead.dataset):
        query = "FROM predict_partners($dataset, run_name := $own, proteins := [$protein])"
        tables["candidates"] = con.result(query, lead, own=own_run)
    return tables
