"""From the files and names that a user gives to a recipe, loading what is not yet loaded."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.datasets.options import Filters, Ingredients
from ppidb.features.datasets.organism import organism_meant
from ppidb.features.datasets.recipe import LISTS, Recipe
from ppidb.features.inputs.names import require_other_names
from ppidb.features.inputs.options import Given, Loaded, TableReading
from ppidb.features.inputs.records import input_records, loaded, stem
from ppidb.features.inputs.resolving import resolve, resolve_each
from ppidb.features.names.matching import examples
from ppidb.features.pulldowns.networks import scored
from ppidb.options import one_of
from ppidb.progress import notice
from ppidb.prose import choices, counted
from ppidb.store.connection import Connection
from ppidb.store.database import Store


def _require_fdr(db: Store, networks: list[str]) -> None:
    query = "FROM evidence WHERE list_contains($networks, network) AND fdr IS NOT NULL LIMIT 1"
    with db.reading() as con:
        if not con.rows(query, networks=networks):
            raise PpidbError(
                "--max-fdr needs a network with false discovery rates. For a table, load it with "
                "`ppidb load network FILE --columns fdr=COLUMN`."
            )


def _hit_tables(db: Store, networks: list[str], filters: Filters) -> list[str]:
    """Those that their authors have cut already, and that the default would cut again."""
    with db.reading() as con:
        found = con.rows(
            """SELECT network, rule, count(*) FROM hit_table JOIN evidence USING (network)
               WHERE list_contains($networks::VARCHAR[], network)
                   AND (fdr > $max_fdr OR fdr IS NULL)
               GROUP BY ALL ORDER BY ALL""",
            filters,
            networks=networks,
        )
    for network, rule, n in found:
        notice(
            f"Every row of {network} has {rule}, so it is taken for a table of hits and kept "
            f"whole. --max-fdr {filters.max_fdr:g} would drop {counted(n, 'row')}."
        )
    return [network for network, *_ in found]


def _useful(db: Store, filters: Filters) -> list[Given]:
    """The loaded vocabularies that the filters have a use for."""
    is_used = {
        "psi-mi": filters.methods or filters.exclude_methods,
        "eco": filters.evidence_codes or filters.exclude_evidence,
    }
    return [Loaded(name) for name, held in loaded(db, "vocabulary").items() if is_used[held.format]]


def tables_of_baits(con: Connection, networks: list[str]) -> list[str]:
    """The loaded tables of baits that name some of these networks' own, the latest last."""
    if not (held := input_records(con, "baits")):
        return []
    fitting = con.column(
        """SELECT DISTINCT input FROM bait_label WHERE label IN (
               SELECT name_a FROM evidence WHERE list_contains($networks::VARCHAR[], network))""",
        networks=networks,
    )
    return [name for name in held if name in fitting]


def _baits(db: Store, networks: list[str], stated: list[str] | None) -> list[str]:
    with db.reading() as con:
        fitting = tables_of_baits(con, networks)
        if stray := [name for name in stated or () if name not in fitting]:
            query = "SELECT name_a FROM evidence WHERE list_contains($networks, network)"
            raise PpidbError(
                f"No label in {stray[0]} is a bait of the network, which has labels like "
                f"{examples(con, query, networks=networks)}."
            )
        useful = tables_of_baits(con, list(input_records(con, "network")))
        if idle := [name for name in input_records(con, "baits") if name not in useful]:
            notice(f"No label in {choices(idle)} is spelt as a bait of any loaded network.")
    return fitting if stated is None else stated


def _main_first(db: Store, annotations: list[str]) -> list[str]:
    """The order in which they are given decides nothing. The main ones know the genes best."""
    if len(annotations) < 2:
        return annotations
    with db.reading() as con:
        return con.column(
            """SELECT input FROM input LEFT JOIN product ON annotations = input
               WHERE list_contains($names, input) GROUP BY input
               ORDER BY count(symbol) DESC, count(product) DESC, input""",
            names=annotations,
        )


def recipe_for(
    db: Store, given: Ingredients, replace_inputs: bool = False, lists: Sequence[str] = ()
) -> Recipe:
    """Load whatever is not loaded yet. `lists` are those that the dataset is made for."""

    def one(kind: str, entry: Given) -> str | None:
        return None if entry is None else resolve(db, kind, entry, replace_inputs)

    def each(kind: str, entries: Any, stated: TableReading | None = None) -> list[str]:
        return list(dict.fromkeys(resolve_each(db, kind, entries, replace_inputs, stated)))

    filters = given.filters
    if given.reading.given() and not given.networks:
        raise PpidbError("--sheet, --columns and --header describe a --network. Give one.")
    if filters.neighbours and filters.proteins is None:
        raise PpidbError("--neighbours needs --proteins, the list whose partners to keep.")
    tables = scored(db, given.networks, given.scoring, replace_inputs, given.reading)
    networks = each("network", tables, None if given.scoring else given.reading)
    published = [name for name in each("network", given.published) if name not in networks]
    every = list(dict.fromkeys(networks + published + each("network", given.evidence_networks)))
    if "max_fdr" in filters.stated:
        _require_fdr(db, every)
    vocabularies = _useful(db, filters) if given.vocabularies is None else given.vocabularies
    vocabularies = sorted(each("vocabulary", vocabularies))
    ontology = one("ontology", given.ontology)
    annotations = _main_first(db, each("annotations", given.annotations))
    aliases = sorted(each("aliases", given.aliases))
    with db.reading() as con:
        for name in sorted(input_records(con, "annotations").keys() & aliases if aliases else ()):
            require_other_names(con, name)
    resolved: dict[str, Any] = {name: one("proteins", getattr(filters, name)) for name in LISTS}
    if filters.taxon is None and "other-species" not in filters.keep:
        resolved["taxon"] = organism_meant(db, annotations, networks, lists)
    spellings = {stem(name): name for name in every} | {name: name for name in every}
    resolved["network_score"] = {
        spellings[
            one_of("network", name if name in spellings else Path(name).name, spellings)
        ]: score
        for name, score in filters.network_score.items()
    }
    return Recipe(
        networks,
        replace(filters, **resolved),
        evidence_networks=every[len(networks + published) :],
        ontology=ontology,
        annotations=next(iter(annotations), None),
        more_annotations=annotations[1:],
        aliases=aliases,
        predict_from=sorted(each("source", given.predict_from)),
        older_annotations=one("annotations", given.older_annotations),
        vocabularies=vocabularies,
        baits=_baits(db, networks, None if given.baits is None else each("baits", given.baits)),
        published=published,
        sequences=one("sequences", given.sequences),
        hit_tables=[] if "max_fdr" in filters.stated else _hit_tables(db, every, filters),
    )
