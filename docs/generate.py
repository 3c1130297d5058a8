"""Write the two reference pages from the product itself: python docs/generate.py"""

import re
from pathlib import Path

import typer

from ppidb.frontends.cli.app import app
from ppidb.store import schema
from ppidb.store.connection import in_memory

DRAWN = (
    "input", "rejected_row", "term", "term_ancestor", "dataset", "protein", "interaction",
    "protein_term", "term_frequency", "run", "cluster", "cluster_member", "enrichment",
    "cluster_label", "prediction", "evaluation",
)  # fmt: skip
MACROS = ("cluster_scores", "shortlist", "cluster_matches", "complex_term", "hypergeom_log_tail")
NOTE = "Written by `python docs/generate.py`; do not edit."


def cell(text):
    return " ".join(text.split()).replace("|", "\\|")


def diagram(columns):
    """Each table hangs from those whose whole key it holds, unless a nearer one says as much."""
    keys = {name: set(schema.relations()[name].key) for name in DRAWN}
    lines = ["```mermaid", "erDiagram"]
    for child in DRAWN:
        held = {name for name, *_ in columns[child]}
        parents = [name for name in DRAWN[: DRAWN.index(child)] if keys[name] <= held]
        parents = [name for name in parents if keys[name] != keys[child] or name == "cluster"]
        for parent in parents:
            if not any(keys[parent] < keys[other] for other in parents):
                on = ", ".join(schema.relations()[parent].key)
                lines.append(f'    {parent} ||--o{{ {child} : "{on}"')
    lines += ['    input ||--o{ term : "ontology"', '    input }|--o{ dataset : "dependency"']
    return [*lines, "```"]


def schema_page():
    con = in_memory()
    columns = {
        name: con.rows(
            """SELECT column_name, data_type, comment FROM duckdb_columns()
               WHERE table_name = $name AND NOT internal ORDER BY column_index""",
            name=name,
        )
        for name in schema.relations()
    }
    lines = [
        "# Schema", "",
        f"{NOTE} The same text is in the database, as each table's and column's `COMMENT`.", "",
        "A key is in bold. The views named in the diagram are the place to start; the "
        "[cookbook](cookbook.md) has examples.", "",
        *diagram(columns), "",
        " · ".join(f"[{name}](#{name})" for name in sorted(columns)), "",
        "## Macros", "",
    ]  # fmt: skip
    sql = "\n".join(schema.scripts("views"))
    for name in MACROS:
        comment, call = re.search(
            rf"((?:^--.*\n)+)CREATE MACRO ({name}\(.*?\)) AS", sql, re.M
        ).groups()
        lines += [f"`{call}`: {cell(re.sub('(?m)^--', '', comment))}", ""]
    for kind, title in (("VIEW", "Views"), ("TABLE", "Tables")):
        lines += [f"## {title}", ""]
        for relation in (r for r in schema.relations().values() if r.kind == kind):
            lines += [
                f"### {relation.name}",
                "",
                relation.comment,
                "",
                "| Column | Type | Meaning |",
                "|---|---|---|",
            ]
            for name, type, comment in columns[relation.name]:
                shown = f"**{name}**" if name in relation.key else name
                lines.append(f"| {shown} | {type} | {cell(comment)} |")
            lines.append("")
    return "\n".join(lines)


def option_rows(parameters):
    rows = ["| Argument or option | Meaning |", "|---|---|"]
    for parameter in parameters:
        names = [*parameter.opts, *parameter.secondary_opts]
        shown = ", ".join(f"`{name if name[0] == '-' else name.upper()}`" for name in names)
        default = getattr(parameter, "show_default", None)
        default = default if isinstance(default, str) else parameter.default
        stated = f" Default: {default}." if default and not parameter.required else ""
        rows.append(f"| {shown} | {cell(parameter.help)}{stated} |")
    return [*rows, ""]


def commands_page():
    lines = [
        "# Commands", "", NOTE, "",
        "`ppidb [--db FILE] COMMAND`. The database is `ppidb.duckdb`, or `$PPIDB_DB`. "
        "Results go to "
        "standard output, and progress and notices to standard error. An expected failure "
        "prints its "
        "cause and remedy, and exits with 1. An option that takes a list may be repeated, or given "
        "values joined by commas; files and runs must be repeated.", "",
        "`--format tsv` and `json` are exact. `csv` is for spreadsheets: text that one would "
        "run as "
        "a formula gets a leading apostrophe. A command with several tables prints the first "
        "as TSV "
        "or CSV, and `--only` chooses another.", "",
    ]  # fmt: skip
    shared = {"Filters": {}, "Algorithms' parameters": {}}
    for name, command in sorted(typer.main.get_command(app).commands.items()):
        panels = {p.name: getattr(p, "rich_help_panel", None) for p in command.params}
        lines += [
            f"## {name}",
            "",
            command.help,
            "",
            "```sh",
            command.epilog.removeprefix("Example: "),
            "```",
            "",
        ]
        lines += option_rows(p for p in command.params if panels[p.name] not in shared)
        for title, group in shared.items():
            if own := {p.name: p for p in command.params if panels[p.name] == title}:
                group.update(own)
                anchor = title.lower().replace(" ", "-").replace("'", "")
                lines += [f"It also takes the [{title.lower()}](#{anchor}).", ""]
    for title, group in shared.items():
        lines += [f"## {title}", "", *option_rows(group.values())]
    return "\n".join(lines)


PAGES = {"schema.md": schema_page, "commands.md": commands_page}

if __name__ == "__main__":
    for file, page in PAGES.items():
        (Path(__file__).parent / file).write_text(page(), "utf-8")
