"""The outputs of a dataset."""

from collections.abc import Iterable

from ppidb.features.outputs import Outputs, Subject, Table


def _methods(subject: Subject) -> Iterable[str]:
    from ppidb.features.datasets.methods import sentences

    return sentences(subject.con, subject.dataset.dataset)


def _edges_differ_in_origin(subject: Subject) -> bool:
    from ppidb.features.datasets.recipe import Recipe
    from ppidb.features.datasets.records import has_baits

    con, dataset = subject.con, subject.dataset.dataset
    return has_baits(con, dataset) or len(Recipe.of(con, dataset).all_networks) > 1


OUTPUTS = Outputs(
    tables=[
        Table(
            "interactions",
            "Interactions",
            "Each edge, with the networks that report it and the baits that caught it.",
            "FROM export_interactions($dataset)",
            key="protein_a, protein_b",
            views="interaction interaction_source",
            when=_edges_differ_in_origin,
        ),
        Table(
            "unmatched",
            "Unmatched names",
            "Names in the network that match no annotated gene product, or several.",
            "FROM export_unmatched($run)",
            key="name",
            views="name_match",
            columns={"reason": "name_match.matched_by"},
        ),
    ],
    methods={"dataset": _methods},
)
