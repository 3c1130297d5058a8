"""Match names to gene products and to a dataset's proteins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ppidb.errors import PpidbError
from ppidb.progress import notice
from ppidb.store.connection import Connection

FEW = 5  # names, which say too little about their organism


@dataclass(frozen=True)
class NameSources:
    """The columns of `dataset` that decide what a name means."""

    annotations: str | None
    taxon: int | None
    aliases: list[str]
    networks: list[str]
    evidence_networks: list[str]


def resolve_names(
    con: Connection, dataset: str, also: Sequence[str] = (), annotations: str | None = None
) -> None:
    """Fill the temporary table `resolved` from `wanted_name`.

    `also` are further alias sources, and `annotations` stand in for the dataset's.
    """
    own = con.one(NameSources, "FROM dataset WHERE dataset = $dataset", dataset=dataset)
    sources = [*own.aliases, *own.networks, *own.evidence_networks, *also]
    chosen = {"annotations": annotations, "dataset": None} if annotations else {"dataset": dataset}
    con.script("names/match", own, alias_inputs=sources, **chosen)


def notice_other_mammal(con: Connection, subject: str, names: str, /, **parameters: Any) -> None:
    """Mouse symbols are mostly the human ones in another case, so most of them match."""
    ((n_foreign, n, is_human),) = con.rows(
        f"""SELECT count_if(is_spelt_as_other_mammal(name, getvariable('host'))), count(*),
                getvariable('host') = 9606
            FROM (SELECT DISTINCT * FROM ({names}) given(name))""",
        **parameters,
    )
    if n >= FEW and 2 * n_foreign > n:
        spelt, own = ("mouse or rat", "human") if is_human else ("human", "rodent")
        notice(
            f"{n_foreign:,} of the {n:,} names in {subject} are spelt as {spelt} symbols, but the "
            f"annotations are {own}. Each matches only the official symbol that it spells, which "
            "is usually the orthologue. Check the organism, or give orthologues with --aliases."
        )


def link_names(
    con: Connection,
    dataset: str,
    names: str,
    also: Sequence[str] = (),
    among: str = "protein",
    /,
    **parameters: Any,
) -> None:
    """Tie the names that the query `names` gives to a dataset's proteins in the table `among`.

    The temporary table `linked` then has `name` and `protein`, which is NULL where none fits.
    """
    con.execute(
        f"""CREATE OR REPLACE TEMP TABLE wanted_name AS
            SELECT DISTINCT name FROM ({names}) given(name) WHERE name IS NOT NULL""",
        **parameters,
    )
    con.execute(
        f"""CREATE OR REPLACE TEMP TABLE known_name AS
            SELECT coalesce(name, protein) AS name, identity, protein
            FROM (SELECT identity, protein FROM {among} WHERE dataset = $dataset)
            LEFT JOIN (SELECT name, protein FROM name_match WHERE dataset = $dataset)
                USING (protein)""",
        dataset=dataset,
    )
    resolve_names(con, dataset, also)
    con.script("names/link")


def link_lists(con: Connection, dataset: str, groups: list[str], among: str = "protein") -> None:
    """Link the members of loaded lists, clusterings or complexes, with their own aliases."""
    members = "SELECT member FROM group_member WHERE list_contains($groups, input)"
    link_names(con, dataset, members, groups, among, groups=groups)
    for name in groups:
        own = "SELECT member FROM group_member WHERE input = $name"
        notice_other_mammal(con, name, own, name=name)


def link_members(con: Connection, dataset: str, groups: str) -> None:
    """As `link_lists`, for one, of which some must fit."""
    link_lists(con, dataset, [groups])
    require_links(con, dataset, groups)


def require_links(con: Connection, dataset: str, source: str) -> None:
    n_linked, n_recognised = con.rows("SELECT count(protein), count(product) FROM linked")[0]
    if not n_linked and n_recognised:
        named = examples(con, "SELECT name FROM linked WHERE product IS NOT NULL")
        raise PpidbError(
            f"The names in {source} ({named}) are known genes, but none is in the network of "
            f"the dataset {dataset}."
        )
    if not n_linked:
        raise PpidbError(
            f"No name in {source} matches a protein of the dataset {dataset}. It has names like "
            f"{examples(con, 'SELECT name FROM linked')}, and the dataset has "
            f"{examples(con, 'SELECT protein FROM known_name')}. Prepare the dataset with "
            "annotations or --aliases that map one kind to the other."
        )


def require_background(background: str, n_lacking: int, n: int, members: str) -> None:
    """Clusters, lists and prey are all drawn from their background, so it has most of them."""
    if 2 * n_lacking > n:
        raise PpidbError(
            f"{background} lacks {n_lacking:,} of the {n:,} {members}, so it cannot be their "
            "background. Give all the proteins that were measured, under the same kind of name."
        )


def examples(con: Connection, names: str, /, **parameters: Any) -> str:
    """A few values of a one-column query, for a message."""
    found = con.column(
        f"""SELECT name FROM (SELECT DISTINCT * FROM ({names}) given(name))
            ORDER BY md5(name) LIMIT 4""",
        **parameters,
    )
    return ", ".join(sorted(name[:40] for name in found))
