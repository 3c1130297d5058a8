"""Protein interaction clusters, GO enrichment and function prediction in one DuckDB file.

Each function takes the database's path first, and holds the file only while it needs it.
Names are imported on first use, so that the command line starts quickly.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ppidb.errors import PpidbError
from ppidb.options import Filters
from ppidb.version import VERSION as __version__

if TYPE_CHECKING:
    from ppidb.algorithms.workers import Workers
    from ppidb.api.analysis import Analysis, analyze, demo
    from ppidb.api.clustering import cluster, clusters, cuts, summary
    from ppidb.api.contents import contents, drop, show, sql
    from ppidb.api.downloads import Fetched, fetch
    from ppidb.api.enrichment import enrich, score
    from ppidb.api.inputs import load, prepare
    from ppidb.api.outputs import export, report, to_igraph, to_networkx
    from ppidb.api.prediction import evaluate, predict
    from ppidb.api.studies import compare, grid, perturb, planted
    from ppidb.store import orm
    from ppidb.store.sessions import session

# In a checkout, the SQL of ppidb.schema and ppidb.loaders lies beside this package, not within it.
if (_checkout := Path(__file__).parents[1]).joinpath("schema", "migrations").is_dir():
    __path__.append(str(_checkout))

_HOMES = {
    "api.analysis": ("Analysis", "analyze", "demo"),
    "api.clustering": ("cluster", "clusters", "cuts", "summary"),
    "api.contents": ("contents", "drop", "show", "sql"),
    "api.downloads": ("Fetched", "fetch"),
    "api.enrichment": ("enrich", "score"),
    "api.inputs": ("load", "prepare"),
    "api.outputs": ("export", "report", "to_igraph", "to_networkx"),
    "api.prediction": ("evaluate", "predict"),
    "api.studies": ("compare", "grid", "perturb", "planted"),
    "store.sessions": ("orm", "session"),
    "algorithms.workers": ("Workers",),
}

__all__ = [
    "Analysis",
    "Fetched",
    "Filters",
    "PpidbError",
    "Workers",
    "__version__",
    "analyze",
    "cluster",
    "clusters",
    "compare",
    "contents",
    "cuts",
    "demo",
    "drop",
    "enrich",
    "evaluate",
    "export",
    "fetch",
    "grid",
    "load",
    "orm",
    "perturb",
    "planted",
    "predict",
    "prepare",
    "report",
    "score",
    "session",
    "show",
    "sql",
    "summary",
    "to_igraph",
    "to_networkx",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"ppidb.{home}"), name)
        raise AttributeError(f"module 'ppidb' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
