"""The outputs of predicting functions."""

from collections.abc import Iterable

from ppidb.features.outputs import Outputs, Subject, Table


def _methods(subject: Subject) -> Iterable[str]:
    from ppidb.features.prediction.methods import sentences

    return sentences(subject.con, subject.run, subject.predictor) if subject.predictor else ()


def _refusal(subject: Subject) -> str | None:
    from ppidb.features.prediction.caveats import refusal

    return refusal(subject.con, subject.run, subject.method)


OUTPUTS = Outputs(
    when=lambda subject: not subject.run.holds_modules,
    tables=[
        Table(
            "predictions",
            "Predicted functions",
            "Each protein's most specific new terms. score ranks; share_right is how often such "
            "predictions were confirmed in a back-test, within the period given.",
            "FROM export_predictions($run, method_name := $method)",
            key="protein, term",
            views="prediction roll_back",
            columns={
                "share_right": "How often the back-test's rows of this kind were confirmed.",
                "share_low": "The lower end of that share's 95% interval.",
                "share_high": "Its upper end.",
                "n_tested": "The back-test's rows of this kind.",
                "share_by_chance": "The share of those that would be confirmed by chance.",
                "beats_chance": "The whole interval lies above that.",
                "why_no_rate": "Why share_right is empty.",
                "partners": "The protein's partners that carry the term.",
                "publications": "Those that report its interactions with them.",
                "cluster": "Its cluster with the most carriers; in a hierarchy, the highest share.",
                "cluster_carriers": "The members of that cluster that carry the term.",
                "matched": "The protein's name matches one gene product.",
                "unknown_function": "That gene product has no informative term.",
                "sources": "The kinds of evidence that speak for the term.",
            },
            selections={
                "predict predictions": """FROM predict(
                    $run, method_name := $method, min_score := $min_score,
                    per_protein := $per_protein, proteins := $chosen, aspect_name := $aspect,
                    only_unknown := $unknown)"""
            },
            instead_of_about=_refusal,
        )
    ],
    methods={"predictions": _methods},
)
