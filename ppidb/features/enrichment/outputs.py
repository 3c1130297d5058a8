"""The outputs of the tests of a run's clusters, and its summary."""

from collections.abc import Iterable

from ppidb.features.enrichment.options import LISTINGS
from ppidb.features.outputs import Outputs, Subject, Table


def _if_circular(subject: Subject) -> str | None:
    about = "Each cluster's leading terms. They describe it and are not tests, because"
    return f"{about} {subject.run.why_circular}." if subject.run.uses_annotations else None


def _methods(subject: Subject) -> Iterable[str]:
    from ppidb.features.enrichment.methods import sentences

    return sentences(subject.con, subject.run)


OUTPUTS = Outputs(
    tables=[
        Table(
            "enrichment",
            "The clusters' terms",
            "Each significant term of each cluster. top_rank marks the few that are not redundant.",
            "FROM export_enrichment($run)",
            key="cluster, term",
            views="enrichment",
            columns={
                "top_rank": "cluster_top_term.rank",
                "proteins": "The symbols of the members that carry the term.",
            },
            selections={f"enrich {name}": f"FROM enrich_{name}($run)" for name in LISTINGS},
            instead_of_about=_if_circular,
        ),
        Table(
            "size_summary",
            "Cluster sizes",
            "The number and size of the clusters.",
            "FROM summary_sizes($run)",
            key="run",
            views="run_size",
            printed_as="summary sizes",
        ),
        Table(
            "size_ranges",
            "Ranges of sizes",
            "The number of clusters in each range of sizes.",
            "FROM summary_size_ranges($run)",
            key="run",
            views="run_size",
            printed_as="summary size_ranges",
        ),
        Table(
            "term_summary",
            "Significant terms in all",
            "The number of significant terms, and the rule behind them.",
            "FROM summary_terms($run)",
            key="run",
            views="run_summary enrichment_setting",
            columns={"rule": "What makes a term significant."},
            printed_as="summary terms",
        ),
    ],
    methods={"run": _methods},
    steps=lambda subject: [("background", subject.run.run)],
)
