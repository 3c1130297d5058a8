import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ppidb.algorithms.clustering.clusters import Clusters
from tests.algorithms.graphs.samples import listed


def test_clusters_are_numbered_by_falling_size_then_first_node():
    clusters = Clusters.from_labels([9, 4, -1, 4, -1, 7, 7, 7])
    assert listed(clusters) == [[5, 6, 7], [1, 3], [2, 4], [0]]
    assert clusters.sizes().tolist() == [3, 2, 2, 1]


def test_sets_may_overlap_repeat_or_miss_nodes():
    clusters = Clusters.from_sets(5, [[3, 1], [], [1, 0, 2, 2], [1, 3]], [0.5, 0.1, 0.9, 0.5])
    assert listed(clusters) == [[0, 1, 2], [1, 3], [4]]
    np.testing.assert_equal(clusters.stability, [0.9, 0.5, np.nan])
    assert clusters.matrix().toarray().tolist() == [
        [1, 1, 1, 0, 0],
        [0, 1, 0, 1, 0],
        [0, 0, 0, 0, 1],
    ]


@given(st.lists(st.integers(0, 5), min_size=1))
def test_labels_and_sets_give_the_same_clusters(labels):
    sets = [np.flatnonzero(np.array(labels) == label) for label in range(6)]
    assert listed(Clusters.from_labels(labels)) == listed(Clusters.from_sets(len(labels), sets))
