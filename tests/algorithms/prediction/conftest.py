from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import csr_array

from ppidb.algorithms.graphs.graph import Graph
from ppidb.algorithms.prediction.calibrated import predict_folds, prepare
from ppidb.algorithms.prediction.inputs import (
    COMPONENT,
    FUNCTION,
    Annotations,
    Evidence,
    GeneSets,
    Profiles,
    Similarities,
)

N, MODULES, FAMILIES, TERM_CUT = 800, 80, 40, 30


@pytest.fixture(scope="session")
def world():
    """Modules of ten with three leaf terms and a parent each, and noise in edges and terms.

    Families of twenty have two terms each. The network knows nothing of them, but each kind of
    source does. A root over everything exceeds the term cut, and some terms have one carrier.
    """
    rng = np.random.default_rng(1)
    module = np.arange(N) // 10
    together = module[:, None] == module
    edges = np.argwhere(np.triu(rng.random((N, N)) < np.where(together, 0.4, 0.004), 1))
    graph = Graph.from_edges(N, edges)
    leaf = np.arange(3 * MODULES)
    chance = np.where(module[:, None] == leaf // 3, rng.uniform(0.1, 1, len(leaf)), 0.002)
    leaves = rng.random(chance.shape) < chance
    family = rng.permutation(N) % FAMILIES
    kin = (family[:, None] == np.arange(2 * FAMILIES) // 2) & (rng.random((N, 2 * FAMILIES)) < 0.85)
    truth = np.hstack([leaves, np.zeros((N, MODULES)), kin, np.eye(N, 20), np.zeros((N, 1))])
    ancestors = np.zeros((truth.shape[1],) * 2)
    ancestors[leaf, 3 * MODULES + leaf // 3] = ancestors[:-1, -1] = 1
    truth = np.minimum(truth + truth @ ancestors, 1)
    kept = truth.sum(axis=0) <= TERM_CUT
    assert kept[:-1].all() and not kept[-1]
    truth, ancestors = truth[:, kept], csr_array(ancestors[kept][:, kept])
    aspect = np.where(np.arange(truth.shape[1]) < 4 * MODULES, COMPONENT, FUNCTION)
    related = np.argwhere(np.triu(family[:, None] == family, 1) | np.eye(N, k=7, dtype=bool))
    bits = np.where(family[related[:, 0]] == family[related[:, 1]], 500, 40)
    profiles = rng.normal(size=(FAMILIES, 30))[family] + rng.normal(size=(N, 30))
    profiles[rng.random(profiles.shape) < 0.2] = np.nan
    evidence = Evidence(graph, np.ones(len(edges), dtype=np.int64))
    return SimpleNamespace(
        n=N,
        graph=graph,
        evidence=evidence,
        prepared=prepare(evidence, 1),
        truth=truth,
        ancestors=ancestors,
        annotated=lambda terms: Annotations(csr_array(terms), ancestors, aspect),
        module_terms=np.arange(4 * MODULES),
        family_terms=4 * MODULES + np.arange(2 * FAMILIES),
        folds=[np.arange(fold, N, 5) for fold in range(5)],
        sources={
            "network": Similarities(
                Graph.from_edges(N, related, bits * rng.lognormal(0, 0.5, len(bits)))
            ),
            "sets": GeneSets(csr_array(family[:, None] == np.arange(FAMILIES))),
            "table": Profiles(profiles),
        },
    )


@pytest.fixture(scope="session")
def heldout(world):
    folds = predict_folds(world.prepared, world.annotated(world.truth), world.folds, 1)
    return sum(folds).toarray()
