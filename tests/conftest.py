import shutil
import tempfile

import pytest
from hypothesis import HealthCheck, settings

import ppidb
from ppidb.store.opening import DatabaseFile, in_memory
from tests import keeper
from tests.lab import Lab
from tests.study import Study
from tests.world import World

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--thorough",
        action="store_true",
        help="Also use the browsers, further random sequences, and several threads in DuckDB.",
    )


def pytest_configure(config):
    keeper.install(patch := pytest.MonkeyPatch())
    config.add_cleanup(patch.undo)
    if not hasattr(config, "workerinput"):  # workers inherit it
        cache = tempfile.TemporaryDirectory()
        config.add_cleanup(cache.cleanup)
        patch.setenv("XDG_CACHE_HOME", cache.name)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    keeper.close_all()
    keeper.is_on = not item.get_closest_marker("closed")
    is_thorough = item.config.getoption("thorough")
    if not is_thorough and any(map(item.get_closest_marker, ("browser", "further"))):
        pytest.skip("needs --thorough")
    keeper.use_one_thread(keeper.is_on and not is_thorough)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_call():
    keeper.close_all()


@pytest.fixture(scope="session")
def new_lab(tmp_path_factory):
    """Makes folders with an empty database each, which is quicker copied than created."""
    empty = tmp_path_factory.mktemp("empty") / "empty.duckdb"
    with DatabaseFile(empty) as file:
        file.create()

    def make(source=empty):
        lab = Lab(tmp_path_factory.mktemp("lab"))
        keeper.close_all()
        shutil.copy(source, lab.db)
        return lab

    return make


@pytest.fixture
def lab(new_lab):
    return new_lab()


@pytest.fixture(scope="session")
def memory():
    return in_memory()


@pytest.fixture(scope="session")
def world():
    return World.random(seed=1)


@pytest.fixture(scope="session")
def analysed(new_lab, world):
    """The world with a partition and with overlapping clusters. Not to be changed."""
    lab = new_lab()
    world.prepare(lab)
    ppidb.cluster(lab.db, "louvain", run="plain")
    ppidb.cluster(lab.db, "edgecluster", run="overlap")
    return lab


@pytest.fixture
def copy(new_lab, analysed):
    """A copy of `analysed` to change."""
    return new_lab(analysed.db)


@pytest.fixture(scope="session")
def study():
    return Study.random()


@pytest.fixture(scope="session")
def predicted(new_lab, study):
    """The study, with its model fitted. Not to be changed."""
    lab = new_lab()
    ppidb.predict(lab.db, study.prepare(lab))
    return lab
