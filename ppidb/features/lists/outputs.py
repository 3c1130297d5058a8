"""The outputs of gene lists."""

from collections.abc import Iterable

from ppidb.features.modules.outputs import MODULES
from ppidb.features.outputs import Figure, Outputs, Row, Subject, Table

OF_TERMS = "lists scores rows dataset run top"


def _methods(subject: Subject) -> Iterable[str]:
    from ppidb.features.lists.methods import sentences

    return sentences(subject.con, subject.lists)


def _lists(subject: Subject) -> list[Row]:
    return [{"list": found.list, "run": found.run} for found in subject.lists]


OUTPUTS = Outputs(
    needs_run=False,
    when=_lists,
    tables=[
        Table(
            "list_terms",
            "The lists' terms",
            "Each significant term of each list.",
            "FROM export_list_terms($list)",
            key="list, term",
            views="list_enrichment",
            columns={
                "leader": "The leading term that stands for it.",
                "is_leading": "It is one of the few that are not redundant.",
            },
            selections={"hits all": "FROM terms_of_lists($lists::VARCHAR[])"},
            each=_lists,
        ),
        Table(
            "lists",
            "Gene lists",
            "Each gene list, with its background.",
            "FROM summary_of_lists($lists::VARCHAR[])",
            key="list",
            views="gene_list list_connectivity",
            columns={
                "n_significant": "Its terms with q < 0.05.",
                "p_interactions": "list_connectivity.p",
                "n_left_out": "Its genes that are not tested: they have no term, and it has no "
                "background.",
            },
            printed_as="hits summary",
        ),
        Table(
            "list_modules",
            "The lists' modules",
            "Each list's hits that interact, directly or through a linker.",
            """SELECT $list::VARCHAR AS list, $run::VARCHAR AS run,
                   cluster, name, size, label, q, terms, members, linkers
               FROM modules($run)""",
            key="list, cluster",
            views=MODULES.views,
            columns=MODULES.columns,
            printed_as="hits modules",
            each=lambda subject: [row for row in _lists(subject) if row["run"]],
        ),
        Table(
            "list_genes",
            "The lists' genes",
            "How each name in a list was matched.",
            "FROM genes_of_lists($lists::VARCHAR[])",
            key="list, name",
            views="list_gene",
            printed_as="hits genes",
        ),
    ],
    figures=[
        Figure("terms", "the leading terms of lists or columns", OF_TERMS, "choosing:of_terms"),
        Figure("heatmap", "those side by side", OF_TERMS, "choosing:of_terms"),
    ],
    methods={"lists": _methods},
    steps=lambda subject: [("list", found.list) for found in subject.lists],
)
