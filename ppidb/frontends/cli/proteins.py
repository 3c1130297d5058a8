"""What `show` says of a protein, or of two, on screen."""

from ppidb.frontends.cli.printing import brief, draw, say
from ppidb.frontends.cli.rates import (
    WHAT_IS_CONFIRMED,
    candidates_on_screen,
    rate_in_words,
    rate_range,
)
from ppidb.prose import counted, some
from ppidb.store.rows import Rows, Tables

FEW = 8  # rows of each table


def _section(title: str, name: str, rows: Rows, limit: int | None, note: str = "") -> None:
    most = FEW if limit is None else limit or len(rows)
    say()
    say(f"{title}{f' ({note})' if note else ''}", "bold")
    draw(rows.head(most))
    if len(rows) > most:
        say(f"… and {len(rows) - most:,} more. --only {name} --limit 0 prints them all.", "dim")


def _remark(title: str, text: str) -> None:
    say()
    say(f"{title}: {text}")


def print_protein(tables: Tables, limit: int | None) -> None:
    (about,) = tables["protein"]
    own = {
        name: rows.where("dataset", about["dataset"].__eq__)
        for name, rows in tables.items()
        if "dataset" in rows
    }
    say(about["answer"], "bold")
    if about["transferred"]:
        say(about["transferred"])
    if about["region"]:
        say(f"It lies in region {about['region']}, {about['region_name']}.")
    names = filter(None, [about["accession"], *about["other_names"]])
    source = f"the run {about['run']}" if about["run"] else f"the dataset {about['dataset']}"
    spelt = dict.fromkeys(name for name in names if name != about["symbol"])
    also = some((f"gene id {name}" if name.isdecimal() else name for name in spelt), 6)
    say(f"{f'Also called {also}. ' if also else ''}From {source}.", "dim")
    say(f"Matched: {own['name']['explanation'][0]}.", "dim")
    clusters = tables["clusters"].where("size", (1).__lt__)
    if here := clusters.where("run", lambda run: run == about["run"]):
        shown = here.select("cluster", "name", "size", "fdr", "hits", "q")
        _section("Its clusters", "clusters", shown, limit, "the smallest first")
    if partners := own["partners"]:
        shown = partners.select("symbol", "support", "n_shared", "degree", "weight", "cluster_name")
        note = "the best supported first, by their weights and the partners that they share"
        _section(counted(len(partners), "partner"), "partners", shown, limit, note)
    title = "Transferred terms" if about["transferred"] else "Known terms"
    if listed := tables.get("transferred"):
        rates = (row["why_no_rate"] or rate_range(row) for row in listed)
        shown = listed.assign(confirmed=rates)
        shown = shown.select("term", "term_name", "score", "confirmed", "homologues", "partners")
        _section(title, "transferred", shown, limit, "the most telling first")
        say(f"confirmed: {WHAT_IS_CONFIRMED}", "dim")
    elif terms := own["terms"]:
        _section(title, "terms", terms.without("dataset"), limit, "the rarest first")
    else:
        _remark(title, "none.")
    if predicted := tables["predictions"]:
        rates = (row["why_no_rate"] or rate_in_words(row) for row in predicted)
        shown = predicted.assign(confirmed=rates).select("term", "term_name", "score", "confirmed")
        note = "the score only ranks; `ppidb predict --protein` has the evidence"
        _section("Predicted terms", "predictions", shown, limit, note)
    elif not listed:
        _remark("Predicted terms", f"none. {about['why_no_prediction']}")
    if proposed := tables.get("candidates"):
        shown = candidates_on_screen(proposed)
        _section("Proposed partners", "candidates", shown, limit, "the score only ranks")
    if others := sorted(set(clusters["run"]) - {about["run"]}):
        _remark("It is in clusters of other runs too", f"{some(others)}. --run chooses one.")


def print_paths(tables: Tables, limit: int | None) -> None:
    (about,) = tables["connection"]
    say(about["answer"], "bold")
    if paths := tables["paths"]:
        shown = paths.assign(
            path=(" – ".join(map(brief, symbols)) for symbols in paths["path"]),
            supports=(", ".join(f"{value:.2g}" for value in own) for own in paths["supports"]),
        )
        note = "support is the product of the steps' own"
        _section("Paths", "paths", shown.without("rank", "proteins"), limit, note)
