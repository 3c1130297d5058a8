"""What `baits` and `diff` show on screen."""

from operator import itemgetter

from ppidb.frontends.cli.printing import print_rows, say
from ppidb.frontends.terms import significant
from ppidb.progress import logger
from ppidb.store.rows import Rows, Tables

FEW = 10


def print_findings(summary: Rows, limit: int) -> None:
    """The baits with the clearest findings first. A `limit` of 0 prints all."""
    from ppidb.features.screens.options import NOVELTIES

    ordered = summary.sorted(lambda row: (row["best_q"] is None, row["best_q"], -row["n_prey"]))
    has_conditions = len(set(summary["condition"]) - {None}) > 1
    for row in ordered.head(limit or len(ordered)):
        where = f" in {row['condition']}" if has_conditions else ""
        counts = ((row[f"n_{novelty}"], novelty) for novelty in NOVELTIES)
        known = "".join(f", {n:,} {novelty}" for n, novelty in counts if n)
        say(f"  {row['bait']}{where}: {row['n_prey']:,} prey{known}", "cyan")
        for kind in ("complexes", "terms"):
            if len(row[kind]):
                say(f"    {kind:<11}{'; '.join(row[kind])}")
    if limit and len(summary) > limit:
        say(
            f"  … and {len(summary) - limit:,} more. `ppidb baits --limit 0` prints them all.",
            "dim",
        )
    if set(summary["best_q"]) - {None}:
        say("  (subunits caught/full size), or (prey). q < 0.05, unless marked n.s.", "dim")


def print_baits(tables: Tables, limit: int) -> None:
    labels = tables["labels"]
    if read := labels.where("read_from", "name".__ne__):
        say("Labels, as they were read", "bold")
        print_rows(read, "table", min(limit, FEW))
        say()
    say(
        f"Baits: {len(set(labels['bait']) - {None}):,}, with {len(tables['prey']):,} prey in all",
        "bold",
    )
    print_findings(tables["summary"], limit)
    doubted = tables["samples"].where("problem").without("is_control", "controls", "network")
    _section("Samples that may have failed", doubted, None)
    _section("Pairs that pass in just these conditions", tables["conditions"].without("prey"), None)
    logger.info(f"--only prints a table: {', '.join(tables)}.")


def _section(title: str, rows: Rows, limit: int | None) -> None:
    if len(rows):
        say()
        say(title, "bold")
        print_rows(rows, "table", FEW if limit is None else limit, as_rows=True)


def print_diff(tables: Tables, limit: int | None) -> None:
    from ppidb.features.diffs.outputs import STATUSES

    counted = ["cluster", "name", "size", *(f"n_{status}" for status in STATUSES)]
    (about,) = tables["diff"]
    a, b = (
        next(name for name in (about[f"condition_{s}"], about[f"dataset_{s}"]) if type(name) is str)
        for s in "ab"
    )
    say(f"Diff {about['diff']}: from {a} (A) to {b} (B)", "bold")
    print_rows(tables["summary"], "table", 0)
    baits, counts, clusters = tables["baits"], tables["counts"], tables["clusters"]
    both = baits.where("run_in", "both".__eq__).without("run_in")
    _section("Baits run in both", both, limit)
    _section("Counts that changed (q < 0.05)", significant(counts).without("p"), limit)
    changed = significant(clusters)
    say()
    tested = f"{len(changed):,} of {len(clusters) - clusters['p'].count(None):,}"
    say(f"Clusters of {about['run']}: {tested} changed (q < 0.05)", "bold")
    columns = [*counted, "direction", "share_kept", "share_expected", "q"]
    _section("Least conserved", changed.where("is_leading").select(*columns), limit)
    conserved = clusters.where("conserved_rank").sorted(itemgetter("conserved_rank"))
    _section("Most conserved", conserved.select(*counted), limit)
    logger.info(f"--only prints a table: {', '.join(tables)}.")
