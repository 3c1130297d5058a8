"""The outputs of a screen's baits."""

from collections.abc import Iterable

from ppidb.features.outputs import Figure, Outputs, Subject, Table, has

OF_BAITS = "run dataset baits condition top"


def _methods(subject: Subject) -> Iterable[str]:
    from ppidb.features.screens.methods import sentences

    return sentences(subject.con, subject.dataset.dataset)


OUTPUTS = Outputs(
    when=has("bait WHERE dataset = $dataset"),
    tables=[
        Table(
            "baits",
            "Baits",
            "Each bait, with its leading complexes (subunits caught/full size) and terms (prey).",
            "FROM baits_summary($dataset, complexes_name := $complexes)",
            key="bait, condition",
            columns={
                "n_prey": "Its prey that pass the filters.",
                "n_known": "Those that the references report; empty if they cannot show that.",
                "n_new": "Those that are new to the references.",
                "n_undecided": "Those whose novelty is undecided.",
                "n_unmatched": "Those whose names match nothing in the references.",
                "complexes": "Up to three leading complexes among its prey.",
                "terms": "Up to five leading terms of its prey.",
                "best_q": "The lowest q of its leading complexes and terms.",
            },
            printed_as="baits summary",
        ),
        Table(
            "bait_prey",
            "Each bait's prey",
            "Each bait's prey. novelty is known or new to the references; or else undecided or "
            "unmatched, and then known is empty. The methods say why.",
            "FROM baits_prey($dataset, run_name := $run)",
            key="bait, condition, prey",
            views="bait_prey protein_cluster",
            printed_as="baits prey",
        ),
        Table(
            "bait_complexes",
            "Complexes among the prey",
            "The known complexes among each bait's prey, tested against the proteins detected.",
            "FROM baits_complexes($dataset)",
            key="bait, condition, complexes, complex",
            views="bait_complex",
            columns={
                "is_leading": "It stands for a family of near-identical complexes.",
                "named_as": "For the variant that fits best, its family's leading complex.",
            },
            selections={
                "baits complexes": "FROM baits_complexes($dataset, complexes_name := $complexes)"
            },
        ),
        Table(
            "bait_terms",
            "Terms of the prey",
            "The significant terms of each bait's prey.",
            "FROM baits_terms($dataset)",
            key="bait, condition, term",
            views="bait_term",
            columns={
                "place": "From 1, for the term that the bait caught most wholly.",
                "is_leading": "It is not redundant with an earlier term.",
            },
            printed_as="baits terms",
        ),
        Table(
            "bait_clusters",
            "Clusters of the prey",
            "The clusters that each bait's prey fall in.",
            "FROM baits_clusters($run)",
            key="bait, condition, cluster",
            views="bait_cluster cluster_label",
            printed_as="baits clusters",
        ),
        Table(
            "bait_labels",
            "The baits' labels",
            "How each bait's label was read.",
            "FROM baits_labels($dataset)",
            key="label, condition",
            views="bait",
            printed_as="baits labels",
        ),
        Table(
            "shared_pairs",
            "What the conditions share",
            "For each set of conditions, the pairs of a bait and a prey that pass in just those. "
            "This is no test: a pair may narrowly fail in another.",
            "FROM baits_conditions($dataset)",
            key="conditions",
            columns={
                "conditions": "Those in which the pairs pass.",
                "n_pairs": "The pairs of baits that were run in every condition.",
                "n_other_pairs": "Those of the other baits.",
                "pairs": "The former, as bait–prey.",
                "prey": "Their prey.",
            },
            printed_as="baits conditions",
        ),
    ],
    figures=[
        Figure("dotplot", "baits and prey", OF_BAITS, "choosing:of_screen"),
        Figure("bait", "one with its prey around it", OF_BAITS, "choosing:of_screen"),
        Figure("screen", "all baits with their prey", OF_BAITS, "choosing:of_screen"),
        Figure(
            "upset", "what three or more conditions share", "run dataset top", "choosing:of_screen"
        ),
    ],
    methods={"dataset": _methods},
    steps=lambda subject: [
        (kind, subject.run.dataset) for kind in ("reference", "bait_background")
    ],
)
