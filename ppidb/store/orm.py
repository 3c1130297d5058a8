"""Classes for the main tables and views. They map what the SQL in `schema/` defines, and create
nothing.

    with ppidb.session("ppidb.duckdb") as session:
        for cluster in session.get(ppidb.orm.Run, "screen").clusters[:3]:
            print([member.symbol for member in cluster.members])

`table` reaches every other table and view, an analyst's own included.
"""

from typing import Any, ClassVar

from sqlalchemy import ARRAY, JSON, Double, MetaData, String, Table
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, relationship


class Base(DeclarativeBase):
    type_annotation_map: ClassVar = {float: Double, list[str]: ARRAY(String), dict[str, Any]: JSON}


def _key() -> Any:
    return mapped_column(primary_key=True)


def _rows(own: str, other: str, on: str, order: str = "", where: str = "") -> Any:
    """The rows of another class that agree on some columns. The file has no foreign keys."""
    conditions = [f"{own}.{column} == foreign({other}.{column})" for column in on.split()]
    conditions += [f"{other}.{where}.is_(True)"] if where else []
    return relationship(
        other,
        primaryjoin=f"and_({', '.join(conditions)})",
        order_by=f"{other}.{order}" if order else False,
        viewonly=True,
    )


def table(session: Session, name: str, schema: str = "main") -> Table:
    """Any table or view, for `select`: `table(session, "expression", "omics")`."""
    return Table(name, MetaData(), schema=schema, autoload_with=session.connection())


class Input(Base):
    __tablename__ = "input"

    input: Mapped[str] = _key()
    kind: Mapped[str]
    file_name: Mapped[str]
    checksum: Mapped[str]
    format: Mapped[str]
    release: Mapped[str | None]
    options: Mapped[dict[str, Any]]
    n_loaded: Mapped[int]
    n_rejected: Mapped[int]

    rejected_rows: Mapped[list["RejectedRow"]] = _rows("Input", "RejectedRow", "input", "line")


class RejectedRow(Base):
    __tablename__ = "rejected_row"

    input: Mapped[str] = _key()
    line: Mapped[int] = _key()
    reason: Mapped[str]
    text: Mapped[str]


class Term(Base):
    __tablename__ = "term"

    ontology: Mapped[str] = _key()
    term: Mapped[str] = _key()
    term_name: Mapped[str]
    aspect: Mapped[str]
    depth: Mapped[int]

    ancestors: Mapped[list["TermAncestor"]] = _rows(
        "Term", "TermAncestor", "ontology term", "distance"
    )


class TermAncestor(Base):
    __tablename__ = "term_ancestor"

    ontology: Mapped[str] = _key()
    term: Mapped[str] = _key()
    ancestor: Mapped[str] = _key()
    distance: Mapped[int]


class Dataset(Base):
    __tablename__ = "dataset"

    dataset: Mapped[str] = _key()
    networks: Mapped[list[str]]
    evidence_networks: Mapped[list[str]]
    ontology: Mapped[str | None]
    annotations: Mapped[str | None]
    aliases: Mapped[list[str]]
    taxon: Mapped[int | None]
    filters: Mapped[dict[str, Any]]

    proteins: Mapped[list["Protein"]] = _rows("Dataset", "Protein", "dataset", "protein")
    interactions: Mapped[list["Interaction"]] = _rows("Dataset", "Interaction", "dataset")
    runs: Mapped[list["Run"]] = _rows("Dataset", "Run", "dataset", "run")


class Protein(Base):
    __tablename__ = "protein"

    dataset: Mapped[str] = _key()
    protein: Mapped[str] = _key()
    symbol: Mapped[str]
    product: Mapped[str | None]
    identity: Mapped[str]
    degree: Mapped[int]
    component: Mapped[int]
    n_terms: Mapped[int]
    n_informative: Mapped[int]

    terms: Mapped[list["ProteinTerm"]] = _rows("Protein", "ProteinTerm", "dataset protein", "term")
    aliases: Mapped[list["ProteinAlias"]] = _rows(
        "Protein", "ProteinAlias", "dataset protein", "alias"
    )


class ProteinAlias(Base):
    __tablename__ = "protein_alias"

    dataset: Mapped[str] = _key()
    protein: Mapped[str] = _key()
    alias: Mapped[str] = _key()


class Interaction(Base):
    __tablename__ = "interaction"

    dataset: Mapped[str] = _key()
    protein_a: Mapped[str] = _key()
    protein_b: Mapped[str] = _key()
    weight: Mapped[float]
    n_evidence: Mapped[int]


class ProteinTerm(Base):
    __tablename__ = "protein_term"

    dataset: Mapped[str] = _key()
    protein: Mapped[str] = _key()
    term: Mapped[str] = _key()
    direct: Mapped[bool]
    informative: Mapped[bool]


class TermFrequency(Base):
    __tablename__ = "term_frequency"

    dataset: Mapped[str] = _key()
    term: Mapped[str] = _key()
    term_name: Mapped[str]
    aspect: Mapped[str]
    depth: Mapped[int]
    n_proteins: Mapped[int]
    informative: Mapped[bool]


class Run(Base):
    __tablename__ = "run"

    run: Mapped[str] = _key()
    dataset: Mapped[str]
    algorithm: Mapped[str]
    graph: Mapped[str | None]
    parameters: Mapped[dict[str, Any]]
    seed: Mapped[int | None]
    n_removed: Mapped[int | None]
    carried_from: Mapped[str | None]
    uses_annotations: Mapped[bool]
    versions: Mapped[dict[str, Any]]
    seconds: Mapped[float]

    clusters: Mapped[list["Cluster"]] = _rows("Run", "Cluster", "run", "cluster")
    summary: Mapped["RunSummary | None"] = _rows("Run", "RunSummary", "run")
    evaluations: Mapped[list["Evaluation"]] = _rows("Run", "Evaluation", "run", "method")
    removals: Mapped[list["EdgeRemoval"]] = _rows("Run", "EdgeRemoval", "run", "step")


class RunSummary(Base):
    __tablename__ = "run_summary"

    run: Mapped[str] = _key()
    dataset: Mapped[str]
    algorithm: Mapped[str]
    graph: Mapped[str | None]
    n_proteins: Mapped[int]
    n_clusters: Mapped[int]
    mean_size: Mapped[float | None]
    largest: Mapped[int]
    largest_share: Mapped[float]
    singletons: Mapped[int]
    singleton_share: Mapped[float]
    n_significant: Mapped[int | None]
    terms_per_cluster: Mapped[float | None]
    terms_per_protein: Mapped[float | None]
    mean_depth: Mapped[float | None]
    clusters_without_terms: Mapped[int | None]
    p_overall: Mapped[float | None]


class Cluster(Base):
    __tablename__ = "cluster"

    run: Mapped[str] = _key()
    cluster: Mapped[int] = _key()
    size: Mapped[int]
    stability: Mapped[float | None]
    source_name: Mapped[str | None]

    members: Mapped[list["ClusterMember"]] = _rows(
        "Cluster", "ClusterMember", "run cluster", "protein"
    )
    enriched_terms: Mapped[list["Enrichment"]] = _rows(
        "Cluster", "Enrichment", "run cluster", "log10_p", where="significant"
    )
    label: Mapped["ClusterLabel | None"] = _rows("Cluster", "ClusterLabel", "run cluster")
    entropy: Mapped["ClusterEntropy | None"] = _rows("Cluster", "ClusterEntropy", "run cluster")


class ClusterMember(Base):
    __tablename__ = "cluster_member"

    run: Mapped[str] = _key()
    cluster: Mapped[int] = _key()
    protein: Mapped[str] = _key()
    symbol: Mapped[str]


class ClusterLabel(Base):
    __tablename__ = "cluster_label"

    run: Mapped[str] = _key()
    cluster: Mapped[int] = _key()
    size: Mapped[int]
    label: Mapped[str | None]
    term: Mapped[str | None]
    hits: Mapped[int | None]
    log10_p: Mapped[float | None]
    q: Mapped[float | None]
    terms: Mapped[list[str] | None]
    members: Mapped[list[str]]
    stability: Mapped[float | None]


class Enrichment(Base):
    __tablename__ = "enrichment"

    run: Mapped[str] = _key()
    cluster: Mapped[int] = _key()
    term: Mapped[str] = _key()
    term_name: Mapped[str]
    aspect: Mapped[str]
    depth: Mapped[int]
    hits: Mapped[int]
    cluster_size: Mapped[int]
    term_size: Mapped[int]
    background_size: Mapped[int]
    fold_enrichment: Mapped[float]
    p: Mapped[float]
    log10_p: Mapped[float]
    q: Mapped[float | None]
    q_cluster: Mapped[float | None]
    p_fwer: Mapped[float | None]
    significant: Mapped[bool | None]


class ClusterEntropy(Base):
    __tablename__ = "cluster_entropy"

    run: Mapped[str] = _key()
    cluster: Mapped[int] = _key()
    size: Mapped[int]
    entropy: Mapped[float]
    normalised_entropy: Mapped[float]
    coverage: Mapped[float]


class EdgeRemoval(Base):
    __tablename__ = "edge_removal"

    run: Mapped[str] = _key()
    step: Mapped[int] = _key()
    protein_a: Mapped[str]
    protein_b: Mapped[str]
    betweenness: Mapped[float]


class Prediction(Base):
    __tablename__ = "prediction"

    run: Mapped[str] = _key()
    method: Mapped[str] = _key()
    protein: Mapped[str] = _key()
    term: Mapped[str] = _key()
    term_name: Mapped[str]
    aspect: Mapped[str]
    score: Mapped[float]
    known: Mapped[bool]
    rank: Mapped[int]


class HeldoutPrediction(Base):
    __tablename__ = "heldout_prediction"

    run: Mapped[str] = _key()
    method: Mapped[str] = _key()
    protein: Mapped[str] = _key()
    term: Mapped[str] = _key()
    fold: Mapped[int]
    score: Mapped[float]
    is_true: Mapped[bool]


class Roc(Base):
    __tablename__ = "roc"

    run: Mapped[str] = _key()
    method: Mapped[str] = _key()
    threshold: Mapped[float] = _key()
    sensitivity: Mapped[float]
    false_positive_rate: Mapped[float | None]


class Evaluation(Base):
    __tablename__ = "evaluation"

    run: Mapped[str] = _key()
    method: Mapped[str] = _key()
    n_queries: Mapped[int]
    auc: Mapped[float | None]
    auc_omega: Mapped[float | None]
    aupr: Mapped[float]
    fmax: Mapped[float]
    smin: Mapped[float]
    coverage: Mapped[float]
