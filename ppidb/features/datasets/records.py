"""What other features ask of a dataset."""

from dataclasses import dataclass
from typing import Self

from ppidb.errors import PpidbError
from ppidb.progress import notice
from ppidb.prose import listed
from ppidb.store.connection import Connection

PREDICTED = (
    "The terms of the dataset {} are transferred, and so are predictions already. On the dataset "
    "that `ppidb transfer` made, `ppidb export --table transferred` lists them with their rates."
)
BY_HOMOLOGY = "transferred by homology"  # the `method` of such an edge, wherever it is exported


@dataclass(frozen=True)
class DatasetRecord:
    """A row of `dataset`, with that of `dataset_summary`."""

    dataset: str
    ontology: str | None
    annotations: str | None
    taxon: int | None
    n_proteins: int
    n_interactions: int
    n_matched: int
    n_annotated: int
    n_informative: int
    mean_degree: float
    max_degree: int
    n_components: int
    largest_component: int


def dataset_record(con: Connection, dataset: str) -> DatasetRecord:
    return con.one(
        DatasetRecord,
        "FROM dataset JOIN dataset_summary USING (dataset) WHERE dataset = $dataset",
        dataset=dataset,
    )


@dataclass(frozen=True)
class Transferred:
    """What a dataset has from other organisms, by homology."""

    terms: bool
    edges: bool

    @classmethod
    def of(cls, con: Connection, dataset: str) -> Self:
        return con.one(cls, "FROM transferred_parts($dataset)", dataset=dataset)

    @property
    def remark(self) -> str | None:
        parts = ["terms"] * self.terms + ["interactions"] * self.edges
        if not parts:
            return None
        return f"The {listed(parts)} were {BY_HOMOLOGY}, not observed in this organism."


def notice_transferred(con: Connection, *datasets: str) -> None:
    for remark in dict.fromkeys(Transferred.of(con, name).remark for name in datasets):
        if remark:
            notice(remark)


def can_predict(con: Connection, dataset: str) -> bool:
    n_terms = dataset_record(con, dataset).n_informative
    return bool(n_terms) and not Transferred.of(con, dataset).terms


def has_baits(con: Connection, dataset: str) -> bool:
    return bool(con.rows("FROM bait WHERE dataset = $dataset LIMIT 1", dataset=dataset))


def has_network(con: Connection, dataset: str) -> bool:
    return bool(con.value("SELECT networks FROM dataset WHERE dataset = $name", name=dataset))


def require_network(con: Connection, dataset: str) -> None:
    if not has_network(con, dataset):
        raise PpidbError(
            f"The dataset {dataset} has no network. Make one with `ppidb prepare --network FILE`."
        )


def term_cut_of(con: Connection, dataset: str) -> int:
    query = "SELECT (filters ->> 'term_cut')::INTEGER FROM dataset WHERE dataset = $dataset"
    return con.value(query, dataset=dataset)


def require_annotations(con: Connection, dataset: str, purpose: str) -> None:
    if not con.value("SELECT annotations FROM dataset WHERE dataset = $dataset", dataset=dataset):
        raise PpidbError(
            f"{purpose} needs annotations, and the dataset {dataset} has none. Make one with "
            "`ppidb prepare --ontology F --annotations F`; `ppidb cluster --from-run` carries "
            "clusters to it."
        )


def require_informative_terms(con: Connection, dataset: str, purpose: str) -> None:
    require_annotations(con, dataset, purpose)
    if Transferred.of(con, dataset).terms:
        raise PpidbError(f"{purpose} needs observed terms. {PREDICTED.format(dataset)}")
    if not dataset_record(con, dataset).n_informative:
        raise PpidbError(
            f"Every term of the dataset {dataset} is above the term cut. Prepare it with a higher "
            "--term-cut."
        )
