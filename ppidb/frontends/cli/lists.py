"""What `hits`, `active` and `score` show on screen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ppidb.frontends.cli.printing import brief, first_few, print_rows, say
from ppidb.frontends.terms import side_by_side, significant
from ppidb.progress import logger
from ppidb.prose import counted
from ppidb.store.rows import Rows, Tables

if TYPE_CHECKING:
    from ppidb.features.lists.records import ListRecord

FEW = 10
SIDES = {"down": "Lowered", "up": "Raised", "lower": "Lower values", "higher": "Higher values"}


def _print(rows: Rows, limit: int | None, few: int = FEW) -> None:
    print_rows(rows, "table", few if limit is None else limit, as_rows=True)


def _print_terms(terms: Rows, counts: list[str], limit: int | None) -> None:
    shown = terms.assign(
        genes=map(first_few, terms["genes"]), also=(names[:2] for names in terms["also"])
    )
    _print(shown.select("term", "term_name", *counts, "q", "genes", "also"), limit)


def _print_grid(terms: Rows, by: str, columns: Sequence[str] = ()) -> None:
    grid = side_by_side(terms, by, columns=columns)
    if grid.columns[1:] and grid.terms:
        say()
        say("Side by side: q, where it is under 0.05", "bold")
        print_rows(grid.as_text(brief), "table", 0, as_rows=True)


def print_modules(modules: Rows, limit: int | None) -> None:
    shown = modules.assign(
        terms=(terms and terms[:2] for terms in modules["terms"]),
        members=map(first_few, modules["members"]),
        linkers=map(first_few, modules["linkers"]),
    )
    wanted = ("cluster", "name", "size", "median", "p_fwer", "terms", "members", "linkers")
    _print(shown.select(*(name for name in wanted if name in shown)), limit)


def print_hits(tables: Tables, lists: list["ListRecord"], limit: int | None) -> None:
    from ppidb.features.lists.methods import verdict
    from ppidb.features.lists.outputs import OUTPUTS

    each = [tables[name].groups("list") for name in ("significant", "modules")]
    for i, found in enumerate(lists):
        terms, modules = (groups.get(found.list, Rows()) for groups in each)
        if i:
            say()
        size = counted(found.n_genes, "gene")
        say(f"List {found.list}: {size}, {found.n_annotated:,} annotated", "bold")
        say(f"  {len(terms):,} of {found.n_terms:,} terms have q < 0.05, against {found.against}")
        if terms and (leading := terms.where("is_leading")):
            _print_terms(leading, ["hits", "term_size", "fold_enrichment"], limit)
        if sentence := verdict(found):
            say()
            say(sentence)
        if modules:
            say(f"Modules, in the run {found.run}. Linkers are no hits.", "bold")
            print_modules(modules, limit)
    _print_grid(tables["significant"], "list", [found.list for found in lists])
    logger.info(f"--only prints a table: {', '.join(OUTPUTS.queries('hits'))}.")


def print_active(run: str, modules: Rows, limit: int | None) -> None:
    say(f"Run {run}: {counted(len(modules), 'module')} beat the shuffled values", "bold")
    for direction, rows in modules.groups("direction").items():
        say()
        say(SIDES.get(str(direction), "Responding, in either direction"), "bold cyan")
        print_modules(rows, limit)
    if any(modules["linkers"]):
        say("A linker joins the others, but hardly responds itself.", "dim")


def print_term_scores(found: Rows, limit: int | None) -> None:
    for i, (column, rows) in enumerate(found.groups("column").items()):
        if i:
            say()
        say(f"{column}: {len(significant(rows)):,} of {len(rows):,} terms have q < 0.05", "bold")
        leading = rows.where("is_leading")
        leading = leading.assign(side=(row["direction"] or row["ranks"] for row in leading))
        for side, own in leading.groups("side").items():
            say(SIDES[str(side)], "bold cyan")
            _print_terms(own, ["n_measured", "median"], limit)
    _print_grid(found, "column")
    if any(found["is_leading"]):
        say("These are the terms that are not redundant. --format tsv prints them all.", "dim")
    else:
        say("--format tsv prints every term that was tested.", "dim")


def print_cluster_scores(found: Rows, limit: int | None) -> None:
    overlaps = found["overlaps_stronger_cluster"]
    leading = found.take([i for i, stronger in enumerate(overlaps) if stronger is None])
    side = "direction" if all(found["direction"]) else "ranks"
    columns = ["column", "cluster", "name", "size", "n_measured", "median", side, "p", "q"]
    if set(found["q"]) - {None}:
        sides = (row[side] if row["q"] is not None and row["q"] < 0.05 else None for row in leading)
        leading = leading.assign(**{side: sides})
    print_rows(leading.select(*(name for name in columns if name in leading)), "table", limit)
    if n_overlapping := len(found) - len(leading):
        say(f"{n_overlapping:,} clusters that overlap stronger ones are in --format tsv.", "dim")
