"""Build a dataset from inputs, and choose one when the user does not."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.graphs.graph import Graph
from ppidb.errors import PpidbError
from ppidb.jobs import matching
from ppidb.jobs.arrays import positions
from ppidb.jobs.inputs import Loaded, inputs_of, resolve, stem
from ppidb.jobs.runs import require_annotations
from ppidb.options import KEEPABLE, Filters, one_of
from ppidb.progress import notice, task
from ppidb.store import catalog
from ppidb.store.connection import Connection, Location, reading, writing

POOR_MATCH = 0.5


@dataclass(frozen=True)
class Inputs:
    """The inputs of a dataset, as files to load or as the names of loaded ones."""

    networks: Sequence[Location]
    ontology: Location | None = None
    annotations: Location | None = None
    aliases: Sequence[Location] = ()
    evidence_networks: Sequence[Location] = ()


def _only(con: Connection, kind: str) -> str | None:
    held = inputs_of(con, kind)
    if len(held) > 1:
        raise PpidbError(
            f"The database holds several inputs of the kind {kind}: {catalog.choices(held)}. "
            "Choose "
            f"with `ppidb prepare --{kind} NAME`, and give the dataset with --dataset. "
            f"Datasets so far: {catalog.choices(catalog.names(con, 'dataset'))}."
        )
    return held[0] if held else None


def completed(db: Location, given: Inputs) -> Inputs:
    """Take each kind of input that is not given from the database, if it holds just one."""
    if not Path(db).expanduser().exists() and given.networks:
        return given
    with reading(db) as con:
        networks = given.networks or [
            name for name in inputs_of(con, "network") if name not in given.evidence_networks
        ]
        if len(networks) != 1 and not given.networks:
            raise PpidbError(
                f"Choose a network with --network. Loaded: {catalog.choices(map(str, networks))}. "
                f"Or choose a --dataset: {catalog.choices(catalog.names(con, 'dataset'))}."
                if networks
                else "The database has no network. Load one with `ppidb load network FILE`."
            )
        annotations = given.annotations or _only(con, "annotations")
        ontology = given.ontology or (_only(con, "ontology") if annotations else None)
        if (
            not given.annotations
            and annotations
            and not ontology
            and not _is_gmt(con, str(annotations))
        ):
            notice(f"The annotations {annotations} are left out: no ontology is loaded.")
            annotations = None
        aliases = given.aliases or list(filter(None, [_only(con, "aliases")]))
    return Inputs(networks, ontology, annotations, aliases, given.evidence_networks)


def _is_gmt(con: Connection, annotations: str) -> bool:
    return bool(con.value("SELECT format = 'gmt' FROM input WHERE input = $name", name=annotations))


def choose(db: Location, dataset: str | None, networks: Sequence[Location] = ()) -> str:
    """The dataset that a command works on: the one named, the only one, or a default one."""
    if dataset is not None and networks:
        raise PpidbError("Give --dataset or --network, not both.")
    if not networks:
        with reading(db) as con:
            held = catalog.names(con, "dataset")
            if dataset is not None:
                return catalog.find(con, "dataset", dataset)
            only_truth = "SELECT test FROM evaluation_stratum EXCEPT SELECT dataset FROM run"
            held = [name for name in held if name not in con.column(only_truth)]
            if len(held) > 1:
                raise PpidbError(f"Choose a dataset with --dataset: {catalog.choices(held)}.")
            if held and not _has_unused_inputs(con):
                return held[0]
            if held and _is_deliberate(con, held[0]):
                raise PpidbError(
                    f"The database holds inputs that the dataset {held[0]} does not use. Choose it "
                    "with --dataset, or make another with --network or `ppidb prepare`."
                )
    return build(db, completed(db, Inputs(networks)), Filters())


def _has_unused_inputs(con: Connection) -> bool:
    return bool(
        con.value(
            """SELECT count(*) FROM input
               WHERE kind IN ('network', 'ontology', 'annotations', 'aliases')
                   AND input NOT IN (SELECT source FROM dependency WHERE kind = 'dataset')"""
        )
    )


def _is_deliberate(con: Connection, dataset: str) -> bool:
    """Whether it has filters, which a default dataset would silently lack."""
    filters = con.value("SELECT filters FROM dataset WHERE dataset = $dataset", dataset=dataset)
    return bool(json.loads(filters) != Filters().checked())


def _recipe(db: Location, inputs: Inputs, filters: Filters, replace: bool) -> dict[str, Any]:
    def named(kind: str, given: Location | None) -> str | None:
        return None if given is None else resolve(db, kind, given, replace)

    def each(kind: str, given: Sequence[Location]) -> list[str]:
        return list(dict.fromkeys(resolve(db, kind, one, replace) for one in given))

    recipe = filters.checked()
    recipe["networks"] = each("network", inputs.networks)
    recipe["evidence_networks"] = [
        n for n in each("network", inputs.evidence_networks) if n not in recipe["networks"]
    ]
    recipe["ontology"] = named("ontology", inputs.ontology)
    recipe["annotations"] = named("annotations", inputs.annotations)
    recipe["aliases"] = sorted(each("aliases", inputs.aliases))
    recipe["contaminants"] = named("proteins", filters.contaminants)
    recipe["proteins"] = named("proteins", filters.proteins)
    networks = recipe["networks"] + recipe["evidence_networks"]
    spellings = {stem(network): network for network in networks} | {
        network: network for network in networks
    }
    recipe["network_score"] = {
        spellings[one_of("network", Path(network).name, spellings)]: cut
        for network, cut in recipe["network_score"].items()
    }
    return recipe


def build(
    db: Location,
    inputs: Inputs,
    filters: Filters,
    name: str | None = None,
    replace: bool = False,
    replace_inputs: bool = False,
    suggestion: str = "",
) -> str:
    """Load what is not loaded, build the dataset unless it exists, and return its name."""
    if name == "folds":
        raise PpidbError(
            "A dataset cannot be called folds: evaluations use that name. Choose another."
        )
    recipe = _recipe(db, inputs, filters, replace_inputs)
    sources = [
        *recipe["networks"],
        *recipe["evidence_networks"],
        *recipe["aliases"],
        *(recipe[key] for key in ("ontology", "annotations", "contaminants", "proteins")),
    ]
    suggestion = suggestion or "+".join(map(stem, recipe["networks"][:3])).replace(
        "folds", "folds_"
    )
    with writing(db) as con:
        claim = catalog.claim(
            con,
            "dataset",
            name,
            recipe,
            sources=[("input", source) for source in sources if source],
            suggestion=suggestion,
            replace=replace,
        )
        if not claim.exists:
            with task(f"Preparing {claim.name}"):
                catalog.register(con, claim)
                _fill(con, recipe | {"dataset": claim.name})
    return claim.name


def _fill(con: Connection, recipe: dict[str, Any]) -> None:
    if recipe["annotations"] and not recipe["ontology"] and not _is_gmt(con, recipe["annotations"]):
        raise PpidbError("GO annotations need their ontology. Give it with --ontology.")
    con.spill_early()
    stored_filters = json.dumps({key: recipe[key] for key in Filters().checked()})
    _check_distinct(con, recipe)
    recipe = recipe | {"taxon": _judge_rows(con, recipe)}
    con.execute(
        """INSERT INTO dataset VALUES ($dataset, $networks, $evidence_networks, $ontology,
               $annotations, $aliases, $taxon, $filters);
           CREATE OR REPLACE TEMP TABLE wanted_name AS
           SELECT name FROM (SELECT unnest([name_a,
               name_b]) AS name FROM source_row WHERE reason IS NULL)
           WHERE name IS NOT NULL
           UNION SELECT member FROM group_member WHERE input IN ($contaminants, $proteins)""",
        **recipe,
        filters=stored_filters,
    )
    matching.resolve_names(con, recipe)
    con.script("dataset/proteins")
    con.script("dataset/link")
    _check_lists(con, recipe)
    con.script("dataset/interactions", **recipe, selection=recipe["proteins"])
    _check_interactions(con, recipe)
    matching.propagate(con, recipe, "FROM named SEMI JOIN kept_protein USING (protein)")
    with con.staged("position", _positions(con, recipe["dataset"])):
        con.script("dataset/annotations", **recipe)
    _check_matches(con, recipe)
    con.drop_temporary()


def _check_distinct(con: Connection, recipe: dict[str, Any]) -> None:
    copies = con.value(
        """SELECT list(input ORDER BY input) FROM input WHERE list_contains($networks, input)
           GROUP BY checksum, options HAVING count(*) > 1""",
        networks=recipe["networks"] + recipe["evidence_networks"],
    )
    if copies:
        raise PpidbError(
            f"{' and '.join(copies)} are the same file, which would count as evidence twice. "
            "Give one of them."
        )


def _judge_rows(con: Connection, recipe: dict[str, Any]) -> int | None:
    """Apply the filters on rows, refusing any that has nothing to act on. Returns the organism."""
    networks = recipe["networks"] + recipe["evidence_networks"]
    keeps = {f"keep_{kind.replace('-', '_')}": kind in recipe["keep"] for kind in KEEPABLE}
    con.script(
        "dataset/rows",
        **recipe | {"networks": networks},
        **keeps,
        n_edge_networks=len(recipe["networks"]),
        network_cuts=[recipe["network_score"].get(network) for network in networks],
    )
    scored = con.column("SELECT network FROM source_network WHERE scored")
    if (recipe["min_score"] is not None and not scored) or set(recipe["network_score"]) - set(
        scored
    ):
        raise PpidbError(
            "A minimum score needs a network with scores. For a table, load it with "
            "`ppidb load network FILE --columns A,B,SCORE`."
        )
    if recipe["min_score"] is not None and len(scored) < len(networks):
        notice(
            "--min-score does not apply to "
            f"{catalog.choices(n for n in networks if n not in scored)}: no scores."
        )
    cut = [network for network in scored if network not in recipe["network_score"]]
    if recipe["min_score"] is not None and len(cut) > 1:
        notice(
            f"--min-score cuts each of {catalog.choices(cut)}. --network-score NAME=VALUE cuts one."
        )
    offered = {
        "channels": "unnest(map_keys(channels))",
        "methods": "lower(unnest([method, method_id, method_family(method_id)]))",
    }
    for option, kind in (
        ("channels", "channels"),
        ("methods", "methods"),
        ("exclude_methods", "methods"),
    ):
        if recipe[option]:
            known = con.column(
                f"""SELECT DISTINCT {offered[kind]} FROM evidence
                    WHERE list_contains($networks, network) ORDER BY ALL""",
                networks=networks,
            )
            if missing := set(recipe[option]) - set(known):
                raise PpidbError(
                    f"The networks have no rows with the {kind} "
                    f"{catalog.choices(sorted(missing))}. They have: "
                    f"{catalog.choices(filter(None, known))}."
                )
    return con.value("FROM chosen")


def _check_lists(con: Connection, recipe: dict[str, Any]) -> None:
    for name in filter(None, (recipe["contaminants"], recipe["proteins"])):
        found, recognised, listed = con.rows(
            """SELECT count(protein), count(product), count(*) FROM group_member
               JOIN linked ON name = member
               WHERE input = $name""",
            name=name,
        )[0]
        if not found and not (recognised and con.value("SELECT count(product) FROM named")):
            raise PpidbError(
                f"No name in {name} matches the network, which has names like "
                f"{matching.examples(con, 'SELECT protein FROM named')}. Give --annotations or "
                "--aliases that map one kind of name to the other, or leave the list out."
            )
        notice(f"{found:,} of the {listed:,} names in {name} are in the network.")


def _check_interactions(con: Connection, recipe: dict[str, Any]) -> None:
    if not con.value("SELECT count(*) FROM interaction WHERE dataset = $dataset", **recipe):
        reasons = con.rows(
            """SELECT n, reason FROM dataset_exclusion
               WHERE dataset = $dataset AND subject <> 'names' ORDER BY n DESC""",
            **recipe,
        )
        remedies = {
            "score": f"The highest score is {con.value('SELECT max(score) FROM source_row')}.",
            "less": "A file that names no publications or methods is one piece of evidence.",
            "other": "Check that the annotations are for the network's organism.",
        }
        remedy = remedies.get(reasons[0][1].split()[0] if reasons else "", "See also --keep.")
        counts = catalog.choices(f"{n:,} {why}" for n, why in reasons)
        raise PpidbError(
            f"No interaction is left. Rows left out: {counts}. Loosen the filters. {remedy}"
        )


def _positions(con: Connection, dataset: str) -> dict[str, Any]:
    from scipy.sparse.csgraph import connected_components

    names = con.arrays("SELECT protein FROM kept_protein ORDER BY protein")["protein"]
    ends = con.arrays(
        "SELECT protein_a, protein_b FROM interaction WHERE dataset = $dataset", dataset=dataset
    )
    graph = Graph.from_edges(
        len(names), np.column_stack([positions(names, end) for end in ends.values()])
    )
    components = Clusters.from_labels(connected_components(graph.adjacency())[1])
    return {
        "protein": names[components.node],
        "degree": graph.degrees()[components.node],
        "component": components.cluster + 1,
    }


def _check_matches(con: Connection, recipe: dict[str, Any]) -> None:
    merged = con.rows(
        "SELECT alias, protein FROM protein_alias WHERE dataset = $dataset ORDER BY ALL", **recipe
    )
    if merged:
        notice(
            f"{len(merged):,} names were merged with another of the same protein, such as "
            f"{merged[0][0]} with {merged[0][1]}; see protein_alias."
        )
    for name, degree in con.rows(
        """SELECT protein, degree FROM protein
           WHERE dataset = $dataset AND protein IN ('NA', 'nan') AND product IS NULL""",
        **recipe,
    ):
        notice(
            f"{name} is taken as a protein, with {degree:,} partners. If it stands for a "
            "missing name, delete those rows."
        )
    if not recipe["annotations"]:
        return
    found = con.record("FROM dataset_summary WHERE dataset = $dataset", **recipe)
    if found["n_matched"] < POOR_MATCH * found["n_proteins"]:
        unmatched = matching.examples(con, "SELECT protein FROM member WHERE product IS NULL")
        known = matching.examples(
            con,
            """SELECT product || coalesce(' (' || symbol || ')', '') FROM product
               WHERE annotations = $annotations""",
            **recipe,
        )
        advice = (
            f"The network has names like {unmatched}; the annotations have {known}. Check "
            "that both "
            "are for one organism, or give --aliases, a table that maps one kind of name to "
            "the other."
        )
        if not found["n_matched"]:
            raise PpidbError(f"No protein matches the annotations. {advice}")
        notice(
            f"Only {found['n_matched']:,} of {found['n_proteins']:,} proteins match the "
            f"annotations. {advice}"
        )
    fates = dict(
        con.rows(
            "SELECT coalesce(reason, 'kept'), count(*) FROM judged GROUP BY ALL ORDER BY 2 DESC"
        )
    )
    if not found["n_annotated"]:
        raise PpidbError(
            "No annotation is left. Left out: "
            f"{catalog.choices(f'{n:,} {why}' for why, n in fates.items())}. "
            "Check that the ontology is GO in full, and loosen the filters."
        )
    lost = fates.get("unknown term", 0) + fates.get("obsolete term", 0)
    if 20 * lost > sum(fates.values()):
        notice(
            f"{lost:,} of {sum(fates.values()):,} annotations name obsolete or unknown "
            "terms; see lost_annotation. An ontology of the annotations' own date loses "
            "fewer."
        )


def with_annotations(db: Location, dataset: str, annotations: Location) -> str:
    """The dataset that differs from this one only in its annotations."""
    with reading(db) as con:
        require_annotations(con, dataset, "Evaluation")
        old = con.record("FROM dataset WHERE dataset = $dataset", dataset=dataset)
    stored = json.loads(old["filters"])
    stored["network_score"] = [
        f"{network}={cut}" for network, cut in stored["network_score"].items()
    ]
    named = {
        key: [Loaded(name) for name in old[key]]
        for key in ("networks", "aliases", "evidence_networks")
    }
    stored |= {key: Loaded(stored[key]) for key in ("contaminants", "proteins") if stored[key]}
    inputs = Inputs(
        **named, ontology=old["ontology"] and Loaded(old["ontology"]), annotations=annotations
    )
    later = build(
        db, inputs, Filters(**stored), suggestion=f"{dataset}@{stem(Path(annotations).name)}"
    )
    with reading(db) as con:
        before, after = (
            con.value("SELECT sum(n_terms) FROM protein WHERE dataset = $name", name=name)
            for name in (dataset, later)
        )
    if after < before:
        notice(
            f"{annotations} gives the proteins fewer terms than the run's own annotations "
            f"({after:,} against {before:,}). Check that it is the newer set."
        )
    return later
