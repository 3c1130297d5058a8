"""The outputs of a transfer."""

from collections.abc import Iterable

from ppidb.features.outputs import Outputs, Subject, Table, has


def _methods(subject: Subject) -> Iterable[str]:
    from ppidb.features.transfers.methods import scoring

    return scoring(subject.con, subject.dataset.dataset)


OUTPUTS = Outputs(
    when=has("transfer WHERE dataset = $dataset"),
    needs_run=False,
    tables=[
        Table(
            "transferred",
            "Transferred terms",
            "A few specific terms for each protein, with the homologues behind them; each "
            "protein's best comes first. None was observed in this organism.",
            "FROM export_transferred($dataset)",
            key="protein, term",
            views="transferred_term",
        ),
        Table(
            "references",
            "References of the transfer",
            "The organisms that the terms came from, the closest first.",
            "FROM transfer_references($dataset)",
            key="reference",
            views="transfer_reference",
            columns={"n_genes": "The genes of the organism."},
        ),
    ],
    methods={"dataset": _methods},
)
