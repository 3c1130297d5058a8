"""The outputs of a run's clusters."""

from collections.abc import Iterable

from ppidb.features.outputs import Figure, Outputs, Subject, Table, has

OF_MAPS = "run color_by highlight rows"


def _methods(subject: Subject) -> Iterable[str]:
    from ppidb.features.clustering.methods import sentences

    return () if subject.run.holds_modules else sentences(subject.con, subject.run)


OUTPUTS = Outputs(
    tables=[
        Table(
            "regions",
            "Regions",
            "The regions that group the clusters. They are not findings.",
            "FROM regions($run)",
            key="region",
            views="region",
            when=has("region_member WHERE run = $run"),
        ),
        Table(
            "clusters",
            "Clusters",
            "Each cluster of two or more, with its label, leading terms and members. fdr is for "
            "being denser than chance; hits and q are for the label.",
            "FROM export_clusters($run, complexes_name := $complexes)",
            key="cluster",
            views="cluster_label cluster cluster_complex",
            columns={"complex_status": "cluster_complex.status"},
            selections={
                "clusters clusters": "FROM clusters($run, within := $cluster, in_region := $region)"
            },
        ),
        Table(
            "proteins",
            "Proteins",
            "Each protein once, with its home: the smallest cluster that holds it.",
            "FROM export_proteins($run)",
            key="protein",
            views="protein_cluster cluster_label cluster_tree",
            columns={
                "nearest_label": "The label of the protein's smallest labelled cluster.",
                "region": "The region that the protein lies in.",
            },
            when=lambda subject: not subject.run.holds_modules,
        ),
        Table(
            "members",
            "Members",
            "Each protein and its cluster. A protein in several clusters has several rows.",
            "FROM export_members($run)",
            key="cluster, protein",
            views="cluster_label",
            columns={"is_home": "This is the smallest cluster that holds the protein."},
        ),
    ],
    figures=[
        Figure(
            "map", "the regions, or the clusters at the top", f"{OF_MAPS} region", "choosing:of_run"
        ),
        Figure(
            "cluster",
            "one cluster, by its parts if it is large",
            f"{OF_MAPS} cluster",
            "choosing:of_run",
        ),
    ],
    methods={"run": _methods},
    steps=lambda subject: [("run", subject.run.run)],
)
