"""Choose a dataset, or its inputs, where the user does not."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ppidb.errors import PpidbError
from ppidb.features.datasets.checks import needs_ontology
from ppidb.features.datasets.ingredients import recipe_for
from ppidb.features.datasets.options import PAPER_CUT, Filters, Ingredients
from ppidb.features.datasets.recipe import Recipe
from ppidb.features.datasets.records import has_network, require_network
from ppidb.features.datasets.step import build
from ppidb.features.inputs.options import Given, is_text
from ppidb.features.inputs.records import inputs_of
from ppidb.features.pulldowns.options import NO_TABLE
from ppidb.progress import notice
from ppidb.prose import choices
from ppidb.store import catalog
from ppidb.store.connection import Connection
from ppidb.store.database import Store

NO_NETWORK = "The database has no network. Load one with `ppidb load network FILE`."


def _held(con: Connection, kind: str, besides: Sequence[Given] = ()) -> list[str]:
    """The inputs of a kind, but for those that only serve prediction or another purpose."""
    other = set(map(str, filter(is_text, besides))) | set(
        con.column(
            """SELECT unnest(list_append(predict_from, older_annotations)) FROM dataset
               UNION SELECT unnest(aliases) FROM dataset WHERE $kind <> 'aliases'
               UNION SELECT source FROM dependency WHERE kind = 'reference'
               EXCEPT SELECT unnest(list_append(networks, annotations)) FROM dataset""",
            kind=kind,
        )
    )
    return [name for name in inputs_of(con, kind) if name not in other]


def _only(con: Connection, kind: str, besides: Sequence[Given] = ()) -> str | None:
    held = _held(con, kind, besides)
    if len(held) > 1:
        raise PpidbError(
            f"The database holds several inputs of the kind {kind}: {choices(held)}. Choose with "
            f"`ppidb prepare --{kind} NAME`, and give the dataset with --dataset. Datasets so far: "
            f"{choices(catalog.names(con, 'dataset'))}."
        )
    return held[0] if held else None


def _only_network(con: Connection, besides: Sequence[Given]) -> list[str]:
    held = _held(con, "network", besides)
    if len(held) > 1:
        raise PpidbError(
            f"Choose a network with --network. Loaded: {choices(held)}. Or choose a --dataset: "
            f"{choices(catalog.names(con, 'dataset'))}."
        )
    return held


def _loaded_annotations(con: Connection, given: Ingredients) -> list[str]:
    """All of them, unless several are of GO: those may be rival releases."""
    held = _held(con, "annotations", [given.older_annotations])
    asked = [
        e.name for e in catalog.entries(con, "input") if e.options.get("kind") == "annotations"
    ]
    held += [name for name in _held(con, "complexes") if name in asked]
    of_go = [name for name in held if needs_ontology(con, name)]
    if len(of_go) > 1:
        _only(con, "annotations", [given.older_annotations])
    if of_go and given.ontology is None and not _held(con, "ontology"):
        notice(f"The annotations {of_go[0]} are left out: no ontology is loaded.")
        held.remove(of_go[0])
    return held


def completed(db: Store, given: Ingredients, with_network: bool = True) -> Ingredients:
    """Take each kind of input that is not given from the database, if it holds just one."""
    if given.scoring and not given.networks:
        raise PpidbError(NO_TABLE)
    if given.networks and not with_network:
        raise PpidbError("Give --network or --no-network, not both.")
    if (given.networks or given.annotations) and db.is_blank():
        return given
    with db.reading() as con:
        networks = given.networks
        if with_network and not networks:
            others = [*given.evidence_networks, *given.published, *given.predict_from]
            networks = _only_network(con, others)
        annotations, ontology = given.annotations or _loaded_annotations(con, given), given.ontology
        if ontology is None and annotations:
            ontology = _only(con, "ontology")
        aliases = given.aliases or list(filter(None, [_only(con, "aliases")]))
    if not networks and not annotations:
        raise PpidbError(NO_NETWORK)
    if aliases and not given.aliases and (given.networks or given.annotations):
        notice(f"Names are also matched through {aliases[0]}, the table of aliases that is loaded.")
    return replace(
        given, networks=networks, ontology=ontology, annotations=annotations, aliases=aliases
    )


def choose(
    db: Store,
    dataset: str | None,
    networks: Sequence[Given] = (),
    needs_network: bool = True,
    lists: Sequence[str] = (),
    **filters: Any,
) -> str:
    """The dataset to work on: the one named, the only one, or one made with `filters`."""
    if dataset is not None and networks:
        raise PpidbError("Give --dataset or --network, not both.")
    if not networks:
        with db.reading() as con:
            found = _obvious(con) if dataset is None else catalog.find(con, "dataset", dataset)
            if dataset is not None and needs_network:
                require_network(con, dataset)
            if found and (has_network(con, found) or not needs_network):
                return found
    given = completed(db, Ingredients(networks, filters=Filters(**filters)))
    if needs_network and not given.networks:
        raise PpidbError(NO_NETWORK)
    return build(db, recipe_for(db, given, lists=lists))


def _obvious(con: Connection) -> str | None:
    """The only dataset, unless inputs have been loaded since that a default one would use.

    One without a network counts only where there is no other.
    """
    only_truth = con.column("SELECT test FROM evaluation_stratum EXCEPT SELECT dataset FROM run")
    held = [name for name in catalog.names(con, "dataset") if name not in only_truth]
    held = [name for name in held if has_network(con, name)] or held[-1:]
    if len(held) > 1:
        raise PpidbError(f"Choose a dataset with --dataset: {choices(held)}.")
    unused = con.rows(
        """FROM input WHERE kind IN ('network', 'ontology', 'annotations', 'aliases', 'baits')
               AND input NOT IN (
                   SELECT source FROM dependency WHERE kind IN ('dataset', 'reference'))"""
    )
    if held and not unused:
        return held[0]
    plain = (Filters(), Filters(term_cut=PAPER_CUT))
    if held and Recipe.of(con, held[0]).filters not in plain:  # a default one would lack them
        raise PpidbError(
            f"The database holds inputs that the dataset {held[0]} does not use. Choose it with "
            "--dataset, or make another with --network or `ppidb prepare`."
        )
    return None
