"""The outputs of proposing missing interactions."""

from collections.abc import Iterable

from ppidb.features.outputs import Outputs, Subject, Table, has


def _methods(subject: Subject) -> Iterable[str]:
    from ppidb.features.partners.methods import sentences

    return sentences(subject.con, subject.dataset.dataset)


OUTPUTS = Outputs(
    when=has("candidate_trial WHERE dataset = $dataset"),
    tables=[
        Table(
            "candidates",
            "Proposed interactions",
            "Pairs that the network lacks and that may well interact, the best first. score only "
            "ranks.",
            "FROM predict_partners($dataset, run_name := $run)",
            key="protein_a, protein_b",
            views="candidate_interaction",
            columns={
                "rank": "From 1, for the highest score.",
                "degree_a": "The partners of protein_a. A pair of hubs says little.",
                "degree_b": "Those of protein_b.",
                "shared_partners": "The partners in common, from those with fewest of their own.",
                "cluster": "The smallest cluster that holds both.",
                "cluster_name": "The name of that cluster.",
            },
            selections={
                "predict partners": """FROM predict_partners(
                    $dataset, run_name := $run, proteins := $chosen)"""
            },
        )
    ],
    methods={"predictions": _methods},
)
