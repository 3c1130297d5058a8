"""The one-screen summary of `transfer`."""

from pathlib import Path

from ppidb.features.analysis.job import summarise
from ppidb.features.clustering.records import latest_whole_run
from ppidb.features.datasets.records import Transferred
from ppidb.frontends.cli.printing import draw, for_shell, say
from ppidb.frontends.cli.rates import rate_range
from ppidb.frontends.cli.summary import print_run, program
from ppidb.store.database import Store

LISTED = """
    SELECT count(*) AS n, count(DISTINCT protein) AS n_proteins, count(share_right) AS n_rated,
        avg(share_right) AS share_right, avg(share_at_best) AS share_at_best,
        mode(why_no_rate) AS why,
        count(DISTINCT protein) FILTER (len(homologues) > 0) AS n_by_homology
    FROM export_transferred($dataset)"""


def print_transfer(db: Store, dataset: str, path: Path, report: str | None) -> None:
    with db.reading() as con:
        references = con.table("transfer_references", dataset)
        (listed,) = con.dicts(LISTED, dataset=dataset)
        (own,) = con.dicts("FROM transfer WHERE dataset = $dataset", dataset=dataset)
        run, remark = latest_whole_run(con, dataset), Transferred.of(con, dataset).remark
    say(f"Dataset {dataset}: {references['n_genes'][0]:,} genes", "bold")
    say(f"  {remark}")
    draw(references.select("reference", "closeness", "weight", "n_with_homologue", "n_studied"))
    say()
    say(f"Terms: {listed['n']:,} are listed, for {listed['n_proteins']:,} proteins", "bold")
    if own["uses_network"]:
        say(f"  {listed['n_proteins'] - listed['n_by_homology']:,} have them only from partners.")
    elif own["uses_network"] is not None:
        say("  The network is not used: partners do not clearly share more terms than chance.")
    if listed["n_rated"]:
        say(
            f"  In references that were treated as unknown, experiments confirm "
            f"{rate_range(listed)} of such terms. Many of the others have never been tested."
        )
    elif listed["n"]:
        say(f"  There are no rates: {listed['why']}.")
    if run:
        print_run(summarise(db, run, None))
    say()
    say(f"Next: {f'open {report}, or ' if report else ''}try", "bold")
    start, chosen = program(path), f"--dataset {for_shell(dataset)}"
    if not report:
        say(f"  {start} report {chosen} -o report.html")
    say(f"  {start} export {chosen} --table transferred -o terms.tsv")
    say(f"  {start} export {chosen} -o terms.gaf")
    say(f"  {start} hits genes.txt {chosen}")
