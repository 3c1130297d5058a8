"""The public names, and where each is defined. `__init__.py` imports them on first use."""

from .algorithms.workers import Workers as Workers
from .errors import PpidbError as PpidbError
from .features.clustering.commands import cluster as cluster
from .features.comparison.commands import compare as compare
from .features.contents.commands import contents as contents
from .features.contents.commands import drop as drop
from .features.contents.commands import show as show
from .features.contents.commands import sql as sql
from .features.cuts.commands import cuts as cuts
from .features.datasets.commands import prepare as prepare
from .features.datasets.options import Filters as Filters
from .features.diffs.commands import diff as diff
from .features.downloads.commands import Fetched as Fetched
from .features.downloads.commands import fetch as fetch
from .features.enrichment.commands import enrich as enrich
from .features.enrichment.listing import clusters as clusters
from .features.enrichment.listing import summary as summary
from .features.evaluation.commands import evaluate as evaluate
from .features.grid.commands import grid as grid
from .features.grid.commands import planted as planted
from .features.loading.commands import load as load
from .features.modules.commands import active as active
from .features.prediction.commands import predict as predict
from .features.robustness.commands import perturb as perturb
from .features.scoring.commands import score as score
from .features.screens.commands import baits as baits
from .frontends.analysis import Analysis as Analysis
from .frontends.analysis import analyze as analyze
from .frontends.analysis import demo as demo
from .frontends.export.commands import export as export
from .frontends.export.commands import to_igraph as to_igraph
from .frontends.export.commands import to_networkx as to_networkx
from .frontends.figures.commands import figure as figure
from .frontends.hits import hits as hits
from .frontends.report.commands import report as report
from .frontends.transfer import transfer as transfer
from .handles import Database as Database
from .handles import Dataset as Dataset
from .handles import Protein as Protein
from .handles import Run as Run
from .handles import open as open
from .store.sessions import orm as orm
from .store.sessions import session as session

__version__: str
