"""Protein interaction clusters, GO enrichment and function prediction in one DuckDB file.

`ppidb.open(path)` gives a handle for notebooks. Each command is also a function that takes the
database's path first. Either way, the file is held only while it is needed.
"""

from pathlib import Path

import lazy_loader

from ppidb.version import VERSION as __version__  # noqa: F401

# In a checkout, the SQL of ppidb.schema and ppidb.loaders lies beside this package, not within it.
if (_checkout := Path(__file__).parents[1]).joinpath("schema", "migrations").is_dir():
    __path__.append(str(_checkout))

# The names in __init__.pyi are imported on first use, so that the command line starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
