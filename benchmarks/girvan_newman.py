"""Time exact Girvan–Newman against igraph, and check that the orders are equal.

    PPIDB_TEST_DATA=FOLDER python benchmarks/girvan_newman.py [--workers N] [--complete] [--huri]

Compilation is not timed. ppidb's time is the median of three runs, except on HuRI.
"""

import argparse
import gzip
import os
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from ppidb.algorithms.clustering.girvan_newman import Removals, removal_order
from ppidb.algorithms.graphs.graph import Graph

T = TypeVar("T")
MAX_HURI_BYTES = 4e9


class Seconds(NamedTuple):
    wall: float
    cpu: float


def timed(job: Callable[[], T]) -> tuple[Seconds, T]:
    wall, cpu = time.perf_counter(), time.process_time()
    result = job()
    return Seconds(time.perf_counter() - wall, time.process_time() - cpu), result


def read(path: Path, header: bool = False) -> Graph:
    """The first two columns of a file, as an unweighted graph."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as lines:
        rows = [line.split()[:2] for line in lines][header:]
    names, numbers = np.unique(rows, return_inverse=True)
    pairs = np.unique(np.sort(numbers.reshape(-1, 2), axis=1), axis=0)
    return Graph.from_edges(len(names), pairs[pairs[:, 0] != pairs[:, 1]])


def ours(graph: Graph, count: int, workers: int | None, runs: int = 3) -> tuple[Seconds, Removals]:
    results = [timed(lambda: removal_order(graph, count, workers=workers)) for _ in range(runs)]
    return sorted(results, key=lambda result: result[0])[runs // 2]


def plain_loop(graph: Graph, removals: Removals, samples: int | None = None) -> Seconds:
    """Time a loop around igraph's edge_betweenness, checking each step against `removals`.

    With `samples`, only the middle steps of that many equal stretches run; the time is scaled.
    """
    count = len(removals)
    samples = samples or count
    network, rows = graph.to_igraph(), np.arange(len(graph.edges))
    spent, previous = np.zeros(2), 0
    for step in ((2 * i + 1) * count // (2 * samples) for i in range(samples)):
        gone = np.searchsorted(rows, removals.edge[previous:step])
        network.delete_edges(gone.tolist())
        rows, previous = np.delete(rows, gone), step
        seconds, values = timed(network.edge_betweenness)
        spent += seconds
        scores = np.array(values)
        best = np.argmax(scores >= scores.max() * (1 - 1e-9))
        error = abs(removals.betweenness[step] / scores[best] - 1)
        if rows[best] != removals.edge[step] or error > 1e-10:
            sys.exit(f"ppidb and igraph disagree at removal {step + 1}.")
    return Seconds(*spent * count / samples)


def report(work: str, theirs: Seconds, mine: Seconds, checked: str) -> None:
    print(
        f"| {work} | {theirs.wall:,.1f} ({theirs.cpu:,.1f}) | {mine.wall:.3f} ({mine.cpu:.3f}) "
        f"| {theirs.wall / mine.wall:.0f} ({theirs.cpu / mine.cpu:.0f}) | {checked} |",
        flush=True,
    )


def compare(
    work: str, graph: Graph, count: int, workers: int | None, samples: int | None = None
) -> None:
    seconds, removals = ours(graph, count, workers)
    checked = f"{samples} steps; igraph's time estimated" if samples else "every step"
    report(work, plain_loop(graph, removals, samples), seconds, checked)


def yeast(folder: Path, workers: int | None, complete: bool) -> None:
    gavin, uetz = read(folder / "gavin2002.tsv"), read(folder / "uetz2000.tsv")
    krogan = read(folder / "krogan2006_core.txt")
    compare("Gavin 2002, 1,500 removals", gavin, 1500, workers)
    compare("Krogan core, 25%", krogan, round(len(krogan.edges) / 4), workers, 40 * (not complete))
    compare("Uetz, every edge", uetz, len(uetz.edges), workers)

    seconds, removals = ours(gavin, len(gavin.edges), workers)
    theirs, _ = timed(gavin.to_igraph().community_edge_betweenness)
    plain_loop(gavin, removals)
    report("Gavin 2002, against community_edge_betweenness", theirs, seconds, "every step")


def huri(path: Path, workers: int | None) -> None:
    graph = read(path, header=True)
    seconds, removals = ours(graph, round(len(graph.edges) / 10), workers, runs=1)
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    checked = f"4 steps; igraph's time estimated; peak memory {peak / 1e9:.2f} GB"
    report(f"HuRI, {len(removals):,} removals", plain_loop(graph, removals, 4), seconds, checked)
    if peak > MAX_HURI_BYTES:
        sys.exit("HuRI took more than 4 GB.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time exact Girvan–Newman against igraph.")
    parser.add_argument("--workers", type=int, help="threads (default: one for each core)")
    parser.add_argument("--complete", action="store_true", help="run igraph on all Krogan's steps")
    parser.add_argument("--huri", action="store_true", help="time 10%% of HuRI instead of yeast")
    options = parser.parse_args()
    if "PPIDB_TEST_DATA" not in os.environ:
        parser.error("set PPIDB_TEST_DATA to the folder of public data")
    folder = Path(os.environ["PPIDB_TEST_DATA"])

    ring = Graph.from_edges(1000, [(i, (i + 1) % 1000) for i in range(1000)])
    removal_order(ring, 2)  # large enough to compile every kernel
    print("| Work | igraph, s (CPU) | ppidb, s (CPU) | Ratio (CPU) | Order checked |\n|-|-|-|-|-|")
    if options.huri:
        huri(folder / "human/huri_supp_table9.tsv.gz", options.workers)
    else:
        yeast(folder / "yeast/networks", options.workers, options.complete)


if __name__ == "__main__":
    main()
