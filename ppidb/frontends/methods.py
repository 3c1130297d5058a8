"""The methods text: what was done, from what the database records of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from ppidb.features.clustering.records import RunRecord
from ppidb.features.inputs import methods as inputs
from ppidb.features.inputs.records import InputRecord, inputs_behind
from ppidb.features.outputs import Part
from ppidb.features.prediction.options import DEFAULT_METHOD
from ppidb.frontends.outputs import FEATURES
from ppidb.frontends.results import Findings, Results
from ppidb.prose import cited_in
from ppidb.store.catalog import Key
from ppidb.version import VERSION

SIMULATED = "These data are simulated: the proteins, their modules and their terms are made up."


@dataclass(frozen=True)
class MethodsText:
    paragraphs: list[str]
    inputs: list[InputRecord]
    references: list[str]
    notes: Sequence[str] = ()  # on what is missing, which are no part of the methods

    @property
    def files(self) -> list[str]:
        return [inputs.provenance(record) for record in self.inputs]

    def text(self) -> str:
        listings = {"Notes": self.notes, "Input files": self.files, "References": self.references}
        blocks = ["\n".join([title, *lines]) for title, lines in listings.items() if lines]
        return "\n\n".join(self.paragraphs + blocks) + "\n"


def _sentences(subject: Findings, *parts: Part) -> list[str]:
    writers = (own.methods[part] for part in parts for own in FEATURES if part in own.methods)
    return [sentence for write in writers for sentence in write(subject)]


def describe(findings: Findings, others: Sequence[RunRecord] = ()) -> MethodsText:
    """`others` are further runs that are shown."""
    con, told = findings.con, set[str]()

    def of_dataset(name: str) -> list[str]:
        is_new = name not in told
        told.add(name)
        return _sentences(Findings(con, name), "scoring", "dataset") if is_new else []

    parts = [[SIMULATED] if findings.simulated else [], of_dataset(findings.dataset.dataset)]
    if findings.run:
        parts += [_sentences(findings, "run", "comparisons"), _sentences(findings, "predictions")]
    for found in findings.lists:
        if own := of_dataset(found.dataset):
            parts.append(
                [f"The list {found.list} was tested on the dataset {found.dataset}.", *own]
            )
    parts += [_sentences(findings, "lists"), _sentences(findings, "ranked terms")]
    for run in others:
        opening = f"The run {run.run}, of the dataset {run.dataset}, was made as follows."
        other = Results(con, run, DEFAULT_METHOD)
        other.predicts = False
        parts.append([opening, *of_dataset(run.dataset), *_sentences(other, "run", "predictions")])
    steps = (Key(kind, run.run) for run in others for kind in ("run", "background"))
    records = inputs_behind(con, [*findings.steps(), *steps])
    parts.append([*inputs.sentences(con, records), _software(findings)])
    paragraphs = [" ".join(sentences) for sentences in parts if sentences]
    return MethodsText(paragraphs, records, cited_in("".join(paragraphs)), findings.notes)


def _software(findings: Findings) -> str:
    if not findings.run:
        return f"The analysis was made with ppidb {VERSION}."
    versions = findings.run.versions
    libraries = ", ".join(f"{name} {v}" for name, v in versions.items() if name != "ppidb")
    later = f"; its views are those of ppidb {VERSION}" if versions["ppidb"] != VERSION else ""
    return f"The run was made with ppidb {versions['ppidb']} ({libraries}){later}."
