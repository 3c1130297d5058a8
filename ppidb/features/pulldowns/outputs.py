"""The outputs of a screen that ppidb scored."""

from collections.abc import Iterable

from ppidb.features.outputs import Figure, Outputs, Subject, Table, has

MOST_PAIRS = 200_000  # in a workbook or a report. `export --table saint` has any number


def _methods(subject: Subject) -> Iterable[str]:
    from ppidb.features.pulldowns.methods import sentences

    return sentences(subject.con, subject.dataset.dataset)


OUTPUTS = Outputs(
    when=has("scorings($dataset)"),
    tables=[
        Table(
            "samples",
            "Samples",
            "How each sample was read, and whether it worked.",
            "FROM baits_samples($dataset)",
            key="network, sample",
            views="scored_sample",
            printed_as="baits samples",
        ),
        Table(
            "saint",
            "Every scored pair",
            "Each prey that was detected with a bait, hit or not, in the layout of SAINT's output.",
            "FROM export_saint($dataset)",
            key="Bait, Prey",
            columns={
                "Bait": "The bait, with its condition.",
                "Prey": "The protein that was detected.",
                "PreyGene": "bait_prey.prey_symbol",
                "Spec": "Its spectra or intensity in each replicate.",
                "SpecSum": "Their sum.",
                "AvgSpec": "Their mean.",
                "NumReplicates": "How many there are.",
                "ctrlCounts": "The controls' mean, at the depth of the bait's samples.",
                "Score": "ppidb's score. It only ranks, and is no probability.",
                "FoldChange": "AvgSpec over ctrlCounts, or over a faint amount if that is more.",
                "PValue": "One-sided, that the bait has more than the controls.",
                "BFDR": "Benjamini–Hochberg, within the bait; 1 if FoldChange is under 2.",
            },
            when=has(f"pull_down WHERE dataset = $dataset HAVING count(*) <= {MOST_PAIRS}"),
        ),
    ],
    figures=[
        Figure(
            "volcano",
            "baits against their controls",
            "run dataset baits condition top",
            "choosing:of_scored",
        ),
        Figure("samples", "whether each sample worked", "run dataset", "choosing:of_scored"),
    ],
    methods={"scoring": _methods},
)
