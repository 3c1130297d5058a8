"""The methods text: what was done to make a run, from what the database records of it."""

from dataclasses import dataclass

from ppidb.features.clustering import methods as clustering
from ppidb.features.clustering.records import RunRecord
from ppidb.features.comparison import methods as comparison
from ppidb.features.datasets import methods as datasets
from ppidb.features.diffs import methods as diffs
from ppidb.features.enrichment import methods as enrichment
from ppidb.features.evaluation import methods as evaluation
from ppidb.features.inputs.methods import provenance
from ppidb.features.omics.measure import Measure
from ppidb.features.prediction import methods as prediction
from ppidb.features.robustness import methods as robustness
from ppidb.features.scoring import methods as scoring
from ppidb.features.screens import methods as screens
from ppidb.frontends.results import Results
from ppidb.prose import cited_in
from ppidb.version import VERSION

SIMULATED = "These data are simulated: the proteins, their modules and their terms are made up."


@dataclass(frozen=True)
class MethodsText:
    paragraphs: list[str]
    files: list[str]
    references: list[str]

    def text(self) -> str:
        lists = {"Input files": self.files, "References": self.references}
        blocks = ["\n".join([title, *lines]) for title, lines in lists.items() if lines]
        return "\n\n".join(self.paragraphs + blocks) + "\n"


def describe(results: Results, measure: Measure | None = None) -> MethodsText:
    con, run, method = results.con, results.run, results.predictor
    parts = (
        [SIMULATED] * results.simulated,
        [*datasets.sentences(con, run.dataset), *screens.sentences(con, run.dataset)],
        [
            *clustering.sentences(con, run),
            *robustness.sentences(con, run),
            *enrichment.sentences(con, run),
            *comparison.sentences(con, results.complexes),
            *diffs.sentences(con, run.run),
            *scoring.sentences(measure),
        ],
        [
            *(prediction.sentences(con, run, method) if method else ()),
            *evaluation.sentences(con, run),
            _software(run),
        ],
    )
    paragraphs = [" ".join(sentences) for sentences in parts if sentences]
    files = [provenance(record) for record in results.inputs]
    return MethodsText(paragraphs, files, cited_in("".join(paragraphs)))


def _software(run: RunRecord) -> str:
    made_by = run.versions["ppidb"]
    libraries = ", ".join(f"{name} {v}" for name, v in run.versions.items() if name != "ppidb")
    later = f"; its views are those of ppidb {VERSION}" * (made_by != VERSION)
    return f"The run was made with ppidb {made_by} ({libraries}){later}."
