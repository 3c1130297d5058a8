"""A graph, an algorithm, its parameters and a seed: all that it takes to cluster a network."""

import inspect
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from ppidb.algorithms.clustering.clusters import Clusters
from ppidb.algorithms.clustering.library import LEIDEN_RESOLUTION
from ppidb.algorithms.clustering.registry import ALGORITHMS, PARAMETERS, SYNONYMS
from ppidb.algorithms.graphs.graph import Graph, Ints
from ppidb.algorithms.graphs.registry import GRAPHS
from ppidb.errors import PpidbError
from ppidb.options import check_seed, one_of, within

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def flag(parameter: str) -> str:
    return "--" + parameter.replace("_", "-")


def algorithm_named(given: str) -> str:
    name = one_of("algorithm", given, ALGORITHMS | SYNONYMS)
    return SYNONYMS.get(name, name)


def defaults_of(algorithm: str) -> dict[str, Any]:
    """The algorithm's parameters, with their defaults."""
    signature = inspect.signature(resolve_name(ALGORITHMS[algorithm]))
    return {
        name: entry.default for name, entry in signature.parameters.items() if name in PARAMETERS
    }


def _checked(name: str, value: Any) -> Any:
    parameter = PARAMETERS[name]
    if parameter.choices:
        return one_of(name, value, parameter.choices)
    try:
        value = parameter.type(value)
    except ValueError:
        raise PpidbError(
            f"{flag(name)} takes a number ({parameter.type.__name__}), not {value!r}."
        ) from None
    if parameter.type in (int, float):
        within(flag(name), value, parameter.low, parameter.high)
    return value


@dataclass(frozen=True)
class Outcome:
    """The proteins' clusters, and the rows (cluster, term's column) of any term nodes in them."""

    clusters: Clusters
    term_nodes: Ints
    seconds: float


@dataclass(frozen=True)
class Method:
    algorithm: str
    graph: str
    parameters: dict[str, Any]
    seed: int

    @classmethod
    def chosen(
        cls, algorithm: str | None, graph: str | None, seed: int, given: Mapping[str, Any]
    ) -> Self:
        """Check a user's choices and fill in the defaults."""
        check_seed(seed)
        graph = one_of("graph", graph or ("confidence" if algorithm else "neighbourhood"), GRAPHS)
        algorithm = algorithm_named(algorithm or "infomap")
        parameters = defaults_of(algorithm)
        stated = {name: value for name, value in given.items() if value is not None}
        for name, value in stated.items():
            if name not in parameters:
                raise PpidbError(
                    f"{algorithm} has no parameter {flag(name)}. Choose another --algorithm, "
                    "or use "
                    f"its own: {', '.join(map(flag, parameters)) or 'none'}."
                )
            parameters[name] = _checked(name, value)
        if "time" in stated:
            if "resolution" in stated:
                raise PpidbError(
                    "Give --time or --resolution, not both: one is the other's inverse."
                )
            parameters["resolution"] = 1 / parameters["time"]
        if algorithm == "leiden" and parameters["resolution"] is None:
            parameters["resolution"] = LEIDEN_RESOLUTION[parameters["objective"]]
        return cls(algorithm, graph, parameters, seed)

    @property
    def uses_annotations(self) -> bool:
        return GRAPHS[self.graph].uses_annotations

    def build(self, network: Graph, terms: "csr_array | None") -> tuple[Graph, Ints]:
        """The graph to cluster, and the columns of `terms` that its further nodes stand for.

        Terms that no visible protein carries are left out, so that not even the number of nodes
        tells of a hidden annotation.
        """
        kind = GRAPHS[self.graph]
        graph = network if kind.weighted else network.unweighted()
        carried = np.empty(0, dtype=np.int64)
        if kind.builder and kind.uses_annotations and terms is not None:
            carried = np.unique(terms.indices)
            graph = resolve_name(kind.builder)(graph, terms[:, carried])
        elif kind.builder:
            graph = resolve_name(kind.builder)(graph)
        return graph, carried

    def run(self, network: Graph, terms: "csr_array | None" = None) -> Outcome:
        algorithm = resolve_name(ALGORITHMS[self.algorithm])
        started = time.perf_counter()
        graph, carried = self.build(network, terms)
        found = algorithm(graph, self.seed, **self.parameters)
        return outcome_of(found, network.n, carried, time.perf_counter() - started)


def outcome_of(found: Clusters, n_proteins: int, carried: Ints, seconds: float) -> Outcome:
    """Take the term nodes out of a graph's clusters, and number the clusters by their proteins."""
    if found.n == n_proteins:
        return Outcome(found, np.empty((0, 2), dtype=np.int64), seconds)
    sets = found.sets()
    proteins = [tuple(nodes[nodes < n_proteins].tolist()) for nodes in sets]
    stability = None if found.stability is None else found.stability.tolist()
    clusters = Clusters.from_sets(n_proteins, proteins, stability)
    number = {tuple(nodes.tolist()): i for i, nodes in enumerate(clusters.sets())}
    pairs = {
        (number[own], int(carried[node - n_proteins]))
        for own, nodes in zip(proteins, sets, strict=True)
        if own
        for node in nodes[nodes >= n_proteins]
    }
    return Outcome(clusters, np.array(sorted(pairs), dtype=np.int64).reshape(-1, 2), seconds)
