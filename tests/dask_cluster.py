"""A real Dask cluster on loopback. Import the fixture `dask_cluster` into a test module."""

from contextlib import contextmanager

import pytest


@contextmanager
def local_cluster(workers=2, threads=1):
    """Worker processes, each restarted if killed. The address is `scheduler_address`."""
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=threads,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        # Without a dashboard the scheduler still serves HTTP, by default on port 8787.
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        silence_logs=50,
    ) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def dask_cluster():
    with local_cluster() as cluster:
        yield cluster
