import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import normalized_mutual_info_score

from ppidb.algorithms.clustering.agreement import nmi, overlapping_nmi
from ppidb.algorithms.clustering.clusters import Clusters
from tests.algorithms.graphs.samples import listed

covers = st.lists(st.sets(st.integers(0, 11)), max_size=5).map(lambda s: Clusters.from_sets(12, s))


@pytest.fixture(scope="module")
def cdlib_nmi():
    cdlib = pytest.importorskip("cdlib")
    from cdlib.evaluation import overlapping_normalized_mutual_information_LFK as measure

    return lambda *both: measure(*(cdlib.NodeClustering(listed(c), None) for c in both)).score


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=1))
def test_nmi_agrees_with_scikit_learn(pairs):
    a, b = np.array(pairs).T
    found = nmi(Clusters.from_labels(a), Clusters.from_labels(b))
    assert found == pytest.approx(normalized_mutual_info_score(a, b), abs=1e-12)


def test_nmi_is_undefined_for_overlaps():
    cover, partition = Clusters.from_sets(3, [[0, 1], [1, 2]]), Clusters.from_labels([0, 0, 1])
    assert nmi(cover, partition) is nmi(partition, cover) is nmi(cover, cover) is None


@given(a=covers, b=covers)
def test_overlapping_nmi_agrees_with_cdlib(cdlib_nmi, a, b):
    assert overlapping_nmi(a, b) == pytest.approx(cdlib_nmi(a, b), abs=1e-9)
    assert overlapping_nmi(a, a) == 1


@pytest.mark.parametrize("giant", [60, 80, 100])
def test_a_disjoint_giant_can_be_the_best_match(cdlib_nmi, giant):
    a = Clusters.from_sets(100, [range(giant), range(giant, 100)])
    b = Clusters.from_sets(100, [range(i, i + 2) for i in range(0, 100, 2)])
    assert overlapping_nmi(a, b) == pytest.approx(cdlib_nmi(a, b), abs=1e-9)


def test_many_clusters_need_no_dense_table():
    nodes = np.arange(200_000)
    a, b = Clusters.from_labels(nodes // 2), Clusters.from_labels(nodes // 4)
    assert 0 < overlapping_nmi(a, b) < nmi(a, b) < 1


@pytest.mark.parametrize("measure", [nmi, overlapping_nmi])
def test_different_nodes_are_refused(measure):
    with pytest.raises(ValueError, match="2 and 3 nodes"):
        measure(Clusters.from_labels([0, 1]), Clusters.from_labels([0, 1, 1]))
