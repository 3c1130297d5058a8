"""The outputs of the diffs that tested a run's clusters."""

from collections.abc import Iterable

from ppidb.features.outputs import Figure, Outputs, Row, Subject, Table

STATUSES = ("kept", "gained", "lost", "inconclusive", "untested")


def _methods(subject: Subject) -> Iterable[str]:
    from ppidb.features.diffs.methods import sentences

    return sentences(subject.con, subject.run.run)


def _diffs(subject: Subject) -> list[Row]:
    return subject.rows("FROM diffs_of($run) ORDER BY diff")


OUTPUTS = Outputs(
    when=_diffs,
    tables=[
        Table(
            "diff_summary",
            "Changes in all",
            "How many pairs of each diff have each status.",
            "FROM diff_summary($diff)",
            key="diff, status, reason",
            views="interaction_change",
            columns={
                "n_pairs": "The pairs with this status and reason.",
                "n_in_a": "Those that pass the filters in A.",
                "n_in_b": "Those that pass them in B.",
            },
            printed_as="diff summary",
            each=_diffs,
        ),
        Table(
            "pair_changes",
            "Changed pairs",
            "Each pair of each diff: kept, gained, lost, inconclusive or untested.",
            "FROM export_pair_changes($run)",
            key="diff, protein_a, protein_b",
            views="interaction_change",
            selections={"diff pairs": "FROM diff_pairs($diff)"},
        ),
        Table(
            "count_changes",
            "Changed counts",
            "Each bait's prey whose counts were tested, the most changed first.",
            "FROM diff_counts($diff)",
            key="diff, bait, prey",
            views="pair_change",
            printed_as="diff counts",
            each=_diffs,
        ),
        Table(
            "cluster_changes",
            "Changed clusters",
            "Each cluster's test for a change in each diff.",
            "FROM export_cluster_changes($run)",
            key="diff, cluster",
            views="cluster_change cluster_label",
            selections={"diff clusters": "FROM diff_named_clusters($diff, $run)"},
        ),
        Table(
            "bait_changes",
            "Changes of each bait",
            "Each bait's pairs in each diff, by their status.",
            "FROM diff_baits($diff)",
            key="diff, bait",
            views="diff_bait",
            columns={
                "run_in": "The side on which the bait was run: A, B or both.",
                **{f"n_{status}": f"Its pairs that are {status}." for status in STATUSES},
                "n_kept_up": "Kept pairs whose counts rose, at q < 0.05.",
                "n_kept_down": "Kept pairs whose counts fell, at q < 0.05.",
            },
            printed_as="diff baits",
            each=_diffs,
        ),
        Table(
            "diffs",
            "Diffs",
            "What each diff compares.",
            "SELECT *, $run AS run FROM show_diff($diff)",
            key="diff",
            views="diff",
            printed_as="diff diff",
            each=_diffs,
        ),
    ],
    figures=[
        Figure(
            "diff",
            "the most changed cluster, or else the changed pairs",
            "run diff cluster top",
            "choosing:of_diff",
        )
    ],
    methods={"comparisons": _methods},
    steps=lambda subject: [("diff", row["diff"]) for row in _diffs(subject)],
)
