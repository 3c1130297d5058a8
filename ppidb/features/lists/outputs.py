"""The outputs of gene lists."""

from collections.abc import Iterable, Sequence
from typing import Any

from ppidb.features.modules.outputs import MODULES
from ppidb.features.outputs import Figure, Outputs, Row, Subject, Table

TERMS = "FROM terms_of_lists($lists::VARCHAR[])"
OF_TERMS = "lists scores rows dataset run top"


def _methods(subject: Subject) -> Iterable[str]:
    from ppidb.features.lists.methods import sentences

    return sentences(subject.con, subject.lists)


def parameters(lists: Sequence[Any]) -> Row:
    """What the queries take, for some `ListRecord`s."""
    runs = [found.run for found in lists if found.run]
    return {"lists": [found.list for found in lists], "runs_of_lists": runs}


def _lists(subject: Subject) -> list[Row]:
    return [{"list": found.list} for found in subject.lists]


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
            selections={
                "hits terms": f"SELECT * EXCLUDE (leader, is_leading) {TERMS} WHERE is_leading",
                "hits all": TERMS,
            },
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
            """SELECT list, run, cluster, name, size, label, q, terms, members, linkers
               FROM modules_of_runs($runs_of_lists::VARCHAR[]) JOIN list_connectivity USING (run)
               ORDER BY list_position($runs_of_lists::VARCHAR[], run), cluster""",
            key="list, cluster",
            views=MODULES.views,
            columns=MODULES.columns,
            printed_as="hits modules",
            when=lambda subject: any(found.run for found in subject.lists),
            each=lambda subject: [parameters(subject.lists)],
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
