"""Write three reference pages from the product itself: python docs/generate.py"""

from pathlib import Path

import duckdb
import typer

from ppidb.frontends.cli.commands import app
from ppidb.frontends.outputs import FEATURES, TABLES
from ppidb.store import definitions, schema
from ppidb.store.opening import in_memory

DRAWN = (
    "input", "rejected_row", "term", "term_ancestor", "dataset", "protein", "interaction",
    "protein_term", "term_frequency", "run", "cluster", "cluster_member", "enrichment",
    "cluster_label", "prediction", "evaluation",
)  # fmt: skip
LEADING = {
    "protein_cluster": "Each protein's one cluster, to join your own table to",
    "cluster_member": "All the members of a cluster; a protein may be in several",
    "cluster_label": "Each cluster's label and size",
    "enrichment": "Every test of a cluster and a term",
    "cluster_complex": "The known complex that a cluster matches",
    "run_summary": "A run in numbers",
    "protein": "The proteins of a dataset, with their gene symbols",
    "interaction": "Its edges",
    "protein_term": "Its annotations",
    "bait_prey": "What each bait of a screen caught",
    "list_enrichment": "Every test of a gene list and a term",
    "evaluation": "How accurate each method of prediction is",
}
OWN_TABLE = """\
## Joining your own table

Load the table, so that its gene names are matched to the network's proteins. The file
`expression.csv` becomes `omics.expression`, with all its columns and a new one, `protein`:

```sh
ppidb load table expression.csv
```

Join it to `protein_cluster`, and choose one run:

```sql
SELECT e.*, c.cluster, l.label
FROM omics.expression e
LEFT JOIN protein_cluster c ON c.protein = e.protein AND c.run = 'screen'
LEFT JOIN cluster_label l ON l.run = c.run AND l.cluster = c.cluster;
```

The result has exactly the rows of your table. `cluster` is NULL for a gene that is not in the
network, or is in no cluster. Three things would repeat a gene, and so distort any count or mean:

- **Joining to `cluster_member`.** Clusters nest or overlap, so it lists a protein once for each
  cluster that holds it. Use it only with `GROUP BY cluster`, to summarise every cluster.
- **Leaving out the run.** Each run has its own clusters. `ppidb list` shows the runs.
- **Several rows for one gene in your table.** In the table's place,
  `measurements('screen', 'omics.expression', 'log2_change')` gives one value for each protein.
"""
NOTE = "Written by `python docs/generate.py`; do not edit."


def cell(text):
    return " ".join(text.split()).replace("|", "\\|")


def diagram(columns):
    """Each table hangs from those whose whole key it holds, unless a nearer one says as much."""
    keys = {name: set(definitions.relations()[name].key) for name in DRAWN}
    lines = ["```mermaid", "erDiagram"]
    for child in DRAWN:
        held = {name for name, *_ in columns[child]}
        parents = [name for name in DRAWN[: DRAWN.index(child)] if keys[name] <= held]
        parents = [name for name in parents if keys[name] != keys[child] or name == "cluster"]
        for parent in parents:
            if not any(keys[parent] < keys[other] for other in parents):
                on = ", ".join(definitions.relations()[parent].key)
                lines.append(f'    {parent} ||--o{{ {child} : "{on}"')
    lines += ['    input ||--o{ term : "ontology"', '    input }|--o{ dataset : "dependency"']
    return [*lines, "```"]


def described(relation, columns):
    lines = [f"### {relation.name}", "", relation.comment, ""]
    lines += ["| Column | Type | Meaning |", "|---|---|---|"]
    for name, type, comment in columns[relation.name]:
        shown = f"**{name}**" if name in relation.key else name
        lines.append(f"| {shown} | {type} | {cell(comment)} |")
    return [*lines, ""]


def macro_rows(macros):
    rows = ["| Macro | Gives |", "|---|---|"]
    return [*rows, *(f"| `{macro.call}` | {cell(macro.comment)} |" for macro in macros), ""]


def links(names):
    return " · ".join(f"[{name}](#{name})" for name in names)


def schema_page():
    relations, macros, public = definitions.relations(), definitions.macros(), definitions.public()
    with duckdb.connect() as con:
        schema.upgrade(con)
        listed = con.sql(
            """SELECT table_name, list((column_name, data_type, comment) ORDER BY column_index)
               FROM duckdb_columns() WHERE schema_name = 'main' AND NOT internal GROUP BY ALL"""
        )
        columns = dict(listed.fetchall())
    lines = [
        "# Schema", "",
        "A database is one DuckDB file, which any DuckDB client can query. This page describes its "
        "schema `main`. The schema `omics` holds your own tables, and `internal` holds ppidb's "
        "working tables, which may change in any release. The [cookbook](cookbook.md) has example "
        "queries, and the [glossary](glossary.md) defines the words.", "",
        "## Start here", "",
        "| To find | Query | One row per |", "|---|---|---|",
        *(
            f"| {question} | {links([name])} | {', '.join(relations[name].key)} |"
            for name, question in LEADING.items()
        ), "",
        "What a command prints is a [macro](#macros). For example, `SELECT * FROM "
        "predict('screen')` gives each protein's new terms, and how often such terms are "
        "confirmed.", "",
        OWN_TABLE,
        "## All tables and views", "",
        *diagram(columns), "",
        "| Subject | Tables and views |", "|---|---|",
        *(f"| {title} | {links(names)} |" for title, names in public["relations"].items()), "",
        "Below, the columns in bold are the key. The same text is in the database, as each table's "
        f"and column's `COMMENT`. {NOTE}", "",
    ]  # fmt: skip
    for title, names in public["relations"].items():
        lines += [f"## {title}", ""]
        lines += [line for name in names for line in described(relations[name], columns)]
    lines += [
        "## Macros", "",
        "Call a macro as a table: `SELECT * FROM predict('screen', only_unknown := true)`. An "
        "argument with `:=` may be left out. A macro shows what is stored, so the command that "
        "computes a result, such as `evaluate`, must have been run once. If you `ATTACH` the file, "
        "`USE` it before you call a macro: DuckDB looks for a macro's tables in the current "
        "database. Tables and views need no `USE`.", "",
    ]  # fmt: skip
    for title, names in public["macros"].items():
        lines += [f"### {title}", "", *macro_rows(macros[name] for name in names)]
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
        "`ppidb [--db FILE] COMMAND`. The database is `ppidb.duckdb`, or `$PPIDB_DB`. Results go "
        "to standard output, and progress and notices to standard error. An expected failure "
        "prints its cause and remedy, exits with 1, and changes nothing. An option that takes a "
        "list may be repeated, or given values joined by commas; files and runs must be repeated. "
        "Any other option may be given once. [Stored results](results.md) says what a repeated "
        "command does.", "",
        "`--format tsv` and `json` are exact. `csv` is for spreadsheets: text that one would run "
        "as a formula gets a leading apostrophe. [Exports](export.md#text-and-limits) has the "
        "details. A command with several tables prints the first as TSV or CSV, and `--only` "
        "chooses another.", "",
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


def tables_page():
    con = in_memory()
    lines = [
        "# Tables", "",
        f"{NOTE} These are the tables of a workbook, an exported folder and the report. "
        "[`ppidb export --table NAME`](export.md#tables) writes one. The columns in bold tell the "
        "rows apart. Where a command is named, it prints the table, or the rows and columns that "
        "its options choose.", "",
        " · ".join(f"[{name}](#{name})" for name in TABLES), "",
    ]  # fmt: skip
    for table in TABLES.values():
        found = con.execute(table.query, **dict.fromkeys(table.parameters)).description
        key, columns = table.key.split(", "), [name for name, *_ in found]
        printed = [name.split() for name in filter(None, [table.printed_as, *table.selections])]
        names = ", ".join(f"`{name}`" for _, name in printed)
        where = ""
        if printed:
            command = printed[0][0]
            is_one_of_several = sum(len(own.queries(command)) for own in FEATURES) > 1
            where = f" `ppidb {command}` prints it{f' as {names}' if is_one_of_several else ''}."
        lines += [f"## {table.name}", "", table.about + where, ""]
        lines += ["| Column | Meaning |", "|---|---|"]
        for name in [*(name for name in key if name and name not in columns), *columns]:
            lines.append(
                f"| {f'**{name}**' if name in key else name} | {cell(table.meaning(name))} |"
            )
        lines.append("")
    return "\n".join(lines)


PAGES = {"schema.md": schema_page, "commands.md": commands_page, "tables.md": tables_page}

if __name__ == "__main__":
    for file, page in PAGES.items():
        (Path(__file__).parent / file).write_text(page(), "utf-8")
