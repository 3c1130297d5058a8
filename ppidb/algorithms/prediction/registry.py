"""The prediction methods, by name. Nothing heavy is imported until one is fitted.

A learned method is a class in this folder that has the shape of `learner.Learner`. A vote is
counted in SQL, by `vote_method` and `vote_score`.
"""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class Predictor:
    role: str  # in a few words, beside its accuracy
    description: str  # for the methods text
    learner: str | None = None  # its module and class; None for a vote
    version: int = 1  # raised when the learner would give other scores
    uses_clusters: bool = False
    is_baseline: bool = False
    graph: str | None = None  # the only graph that it applies to

    def load(self) -> Any:
        return resolve_name(f"{__package__}.{self.learner}")


PREDICTORS = {
    "calibrated": Predictor(
        "learned from nearby proteins",
        "ppidb's calibrated model, which learns from the annotations of nearby proteins, and from "
        "a protein's own, and does not use the clusters",
        version=4,
        learner="calibrated:Calibrated",
    ),
    "frequency": Predictor(
        "vote of the cluster",
        "the frequency of each term among a protein's cluster mates (Trivodaliev et al. 2014)",
        uses_clusters=True,
    ),
    "hypergeometric": Predictor(
        "enrichment in the cluster",
        "the enrichment of each term among a protein's cluster mates (Trivodaliev et al. 2014)",
        uses_clusters=True,
    ),
    "chi-square": Predictor(
        "excess in the cluster",
        "the excess of each term among a protein's cluster mates (Trivodaliev et al. 2014)",
        uses_clusters=True,
    ),
    "protein-term": Predictor(
        "terms clustered with the protein",
        "the frequency among a protein's cluster mates of each term whose node lies in its "
        "cluster (Trivodaliev et al. 2014)",
        uses_clusters=True,
        graph="protein-term",
    ),
    "neighbours": Predictor(
        "baseline: vote of the partners",
        "the frequency of each term among a protein's partners",
        is_baseline=True,
    ),
    "prior": Predictor(
        "baseline: no network",
        "the frequency of each term among all annotated proteins",
        is_baseline=True,
    ),
}
BASELINES = [name for name, predictor in PREDICTORS.items() if predictor.is_baseline]
