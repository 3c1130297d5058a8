"""The sentences on how a run's clusters came about."""

from collections.abc import Iterator

from ppidb.algorithms.clustering.registry import ALGORITHMS, AUTOMATIC
from ppidb.algorithms.graphs.registry import GRAPHS
from ppidb.features.clustering.records import RunRecord, run_record
from ppidb.features.datasets.records import dataset_record
from ppidb.features.inputs.methods import named
from ppidb.features.inputs.records import input_records
from ppidb.options import shown
from ppidb.prose import counted, listed
from ppidb.store.connection import Connection

UNTESTED = (  # the hierarchy of ppidb 0.2.0, whose runs a file may hold
    "ppidb's hierarchy, which nests the sets that the Leiden algorithm (Traag et al. 2019) finds "
    "across resolutions, without a test against chance"
)


def cut_reason(run: RunRecord) -> str:
    """Why a run that removes edges stopped where it did."""
    if (asked := run.parameters["remove_edges"]) != AUTOMATIC:
        return f"That number was set beforehand{f', as {asked} of the edges' * ('%' in asked)}."
    return (
        "That number was chosen by the criteria of Dunn et al. 2005: of the cuts that meet most of "
        "three limits (a mean size of 5 to 20, under 20% of the proteins in the largest cluster, "
        "and under 10% alone), it gives the sizes most like those of purified complexes."
    )


def _test(con: Connection, run: RunRecord) -> Iterator[str]:
    kept = ["each protein's degree"]
    if con.rows("FROM network_weight WHERE dataset = $dataset", run):
        kept = ["each protein's degree in each network"]
    if con.rows("FROM interaction_evidence WHERE dataset = $dataset AND bait NOTNULL LIMIT 1", run):
        kept.append("which end of an edge was the bait")
    is_built = GRAPHS[str(run.graph)].builder
    is_scored = run.graph == "confidence" and con.rows(
        "SELECT 1 FROM interaction WHERE dataset = $dataset HAVING min(weight) < max(weight)", run
    )
    shuffled = "the weights were shuffled and the edges" if is_scored else "the edges were"
    yield (
        "Each cluster's false discovery rate was estimated from decoys (Elias and Gygi 2007): the "
        f"clusters that the same search found after {shuffled} rewired, keeping {listed(kept)}"
        f"{', and the graph was built again' * bool(is_built)}. Any parts were also tested within "
        "their rewired parents. "
        + (
            "Every candidate was kept, whatever its rate."
            if run.cluster_fdr == 1
            else f"Clusters were kept at a rate of {run.cluster_fdr:g} or less."
        )
    )
    yield "To pass, a cluster must be denser than chance; that does not make it a complex."


def _earlier(con: Connection, run: RunRecord) -> RunRecord | None:
    """The run of another dataset whose clusters it has."""
    query = "FROM dependency WHERE kind = 'run' AND name = $run AND source_kind = 'run'"
    return run_record(con, run.carried_from) if run.carried_from and con.rows(query, run) else None


def _origin(con: Connection, run: RunRecord) -> Iterator[str]:
    if earlier := _earlier(con, run):
        yield (
            f"Clusters were carried over from the run {earlier.run}, on the dataset "
            f"{earlier.dataset}."
        )
        yield from _origin(con, earlier)
    elif run.carried_from and input_records(con)[run.carried_from].kind == "proteins":
        yield f"The proteins listed in {named(con, run.carried_from)} were taken as one cluster."
    elif run.carried_from:
        yield f"Clusters were imported from {named(con, run.carried_from)}."
    else:
        made = run.procedure()
        settings = [
            f"{name.replace('_', ' ')} set to {shown(value)}"
            for name, value in made.parameters.items()
            if value is not None and name not in ("remove_edges", "cluster_fdr")
        ]
        algorithm = ALGORITHMS[made.algorithm]
        is_earlier = algorithm.is_tested and not run.cluster_fdr and not run.has_carried_edges
        how = UNTESTED if is_earlier else algorithm.description
        yield (
            f"Proteins were clustered by {how}, on "
            f"{GRAPHS[made.graph].description}, with "
            f"{listed([*settings, f'the random seed {made.seed}'])}."
        )
        if run.cluster_fdr:
            yield from _test(con, run)
        elif run.has_carried_edges:
            yield (
                f"{'That test only served to choose them. ' * algorithm.is_tested}Transferred "
                "interactions are dense wherever genes are conserved, so no error rate is claimed."
            )
        if run.n_removed is not None:
            yield (
                f"Clusters are the connected components left after {run.n_removed:,} removals. "
                + cut_reason(run)
            )


def sentences(con: Connection, run: RunRecord) -> Iterator[str]:
    yield from _origin(con, run)
    ((n_clusters, largest, alone),) = con.rows(
        "SELECT n_clusters, largest, singletons FROM run_size WHERE run = $run", run
    )
    gave = f"{counted(n_clusters, 'cluster')} of two or more proteins (largest {largest:,})"
    yield (
        f"This gave {gave if n_clusters else 'no cluster'} and left {counted(alone, 'protein')} "
        "alone."
    )
    if run.nested:
        ((n_top, levels),) = con.rows(
            "SELECT count(*) FILTER (level = 1), max(level) FROM cluster_tree WHERE run = $run", run
        )
        if n_top and levels > 1:
            yield f"They are nested in up to {levels} levels, with {n_top:,} at the top."
        if n_top and not run.carried_from:
            yield (
                "A cluster's stability is the share of 15 clusterings by the Leiden algorithm "
                "(Traag et al. 2019) at its own scale, each after a random loss of edges, that "
                "found it again (Jaccard index 0.8 or more)."
            )
        if n_regions := con.value("SELECT max(region) FROM region_member WHERE run = $run", run):
            is_tested = dataset_record(con, run.dataset).annotations and not run.uses_annotations
            labels = (
                ", each labelled with its most significant term (Bonferroni-corrected), if it has "
                "one on at least a tenth of its members"
            )
            yield (
                f"For orientation only, the network was divided into {n_regions} regions of high "
                f"modularity{labels * bool(is_tested)}."
            )
    elif shared := con.rows(
        "SELECT protein FROM cluster_member WHERE run = $run GROUP BY 1 HAVING count(*) > 1", run
    ):
        yield f"Clusters overlap, with {counted(len(shared), 'protein')} in more than one."
