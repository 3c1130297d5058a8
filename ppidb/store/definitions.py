"""What the SQL in `schema/` defines, read as text. This module imports nothing heavy.

The SQL documents itself. The comment above a CREATE becomes the object's COMMENT, and that of a
table or view opens with its key: "One row per (a, b)". A table's columns are described at the end
of their lines, a view's in lines of the form `--   column: text`, and common ones in
`columns.toml`.
"""

import ast
import hashlib
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from importlib.resources import files
from pathlib import Path
from typing import Any

CREATED = re.compile(r"^CREATE (TABLE|VIEW|MACRO) (\w+)", re.M)
RELATION = re.compile(r"((?:^--.*\n)+)CREATE (TABLE|VIEW) (\w+)(?: \(\n((?:.*\n)*?)\);)?", re.M)
MACRO = re.compile(r"((?:^--.*\n)*)^CREATE MACRO ((\w+)\([^)]*\)) AS( TABLE)?", re.M)
VIEW_COLUMN = re.compile(r"^--   (\w+): (.*(?:\n--     .*)*)\n", re.M)
TABLE_COLUMN = re.compile(r"^    (\w+) .*?(?:-- (.*))?$", re.M)
ADDED_COLUMN = re.compile(r"^ALTER TABLE (\w+) ADD COLUMN (\w+) .*?-- (.*)$", re.M)
DROPPED_TABLE = re.compile(r"^DROP TABLE (\w+)", re.M)


@dataclass(frozen=True)
class Relation:
    """A table or view, as its SQL file describes it."""

    name: str
    kind: str
    comment: str
    column_comments: dict[str, str]

    @property
    def key(self) -> list[str]:
        return self.comment.partition("(")[2].partition(")")[0].split(", ")


@dataclass(frozen=True)
class Macro:
    name: str
    call: str
    comment: str
    kind: str  # MACRO, or MACRO TABLE


def folder() -> Path:
    return Path(str(files("ppidb.schema")))


@cache
def migrations() -> tuple[str, ...]:
    return tuple(file.read_text("utf-8") for file in sorted(folder().glob("migrations/*.sql")))


@cache
def view_files() -> dict[str, str]:
    """The text of each file of views and macros, by its feature and name."""
    found = {f"{file.parent.name}/{file.stem}": file for file in folder().glob("views/*/*.sql")}
    return {name: found[name].read_text("utf-8") for name in sorted(found)}


@cache
def public() -> dict[str, dict[str, list[str]]]:
    """The `relations` and the `macros` of the schema `main`, each in titled groups."""
    return tomllib.loads((folder() / "public.toml").read_text("utf-8"))


@cache
def public_names() -> frozenset[str]:
    groups = [group for kind in public().values() for group in kind.values()]
    return frozenset(name for group in groups for name in group)


@cache
def renamed() -> dict[str, dict[str, Any]]:
    return tomllib.loads((folder() / "renamed.toml").read_text("utf-8"))


def views_in_order(*wanted: str) -> list[str]:
    """The files of views and macros, each after those that define what it uses.

    With `wanted`, only the files that those views and macros need.
    """
    scripts = view_files()
    home = {name: file for file, sql in scripts.items() for _, name in CREATED.findall(sql)}
    needs = {}
    for file, sql in scripts.items():
        used = re.findall(r"(?:FROM|JOIN)\s+(\w+)|(\w+)\(", re.sub(r"--.*", "", sql))
        needs[file] = sorted({home[a or b] for a, b in used if (a or b) in home} - {file})
    order = list(TopologicalSorter(needs).static_order())
    kept = {home[name] for name in wanted if name in home} if wanted else set(order)
    for file in reversed(order):
        kept.update(needs[file] if file in kept else ())
    return [scripts[file] for file in order if file in kept]


def format_version() -> int:
    return len(migrations())


@cache
def views_checksum() -> str:
    """Of the views, and of the scripts whose stored results they show."""
    derived = re.findall(r'^script = "(.*)"', (folder() / "steps.toml").read_text("utf-8"), re.M)
    scripts = [(folder() / f"steps/{name}.sql").read_text("utf-8") for name in derived]
    parts = [*view_files().values(), *scripts, *sorted(public_names())]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()


def _prose(comment: str) -> str:
    return " ".join(re.sub(r"^--", "", comment, flags=re.M).split())


@cache
def relations() -> dict[str, Relation]:
    """Every table and view that ppidb owns. A later migration's description wins."""
    found = {}
    sql = "\n".join([*migrations(), *view_files().values()])
    for header, kind, name, body in RELATION.findall(sql):
        columns = TABLE_COLUMN.findall(body) + VIEW_COLUMN.findall(header)
        comments = {column: _prose(text) for column, text in columns if text}
        found[name] = Relation(name, kind, _prose(VIEW_COLUMN.sub("", header)), comments)
    for table, column, text in ADDED_COLUMN.findall(sql):
        found[table].column_comments[column] = text
    for table, column, text in re.findall(r"^COMMENT ON \w+ (\w+)\.?(\w*) IS\s+'(.*)';", sql, re.M):
        old, text = found[table], text.replace("''", "'")
        if column:
            old.column_comments[column] = text
        else:
            found[table] = Relation(table, old.kind, text, old.column_comments)
    dropped = {
        drop[1]
        for drop in DROPPED_TABLE.finditer(sql)
        if not re.search(rf"(TABLE|VIEW|RENAME TO) {drop[1]}\b", sql[drop.end() :])
    }
    return {name: relation for name, relation in found.items() if name not in dropped}


@cache
def common_columns() -> dict[str, str]:
    """The comments of columns that mean the same everywhere."""
    return tomllib.loads((folder() / "columns.toml").read_text("utf-8"))


@cache
def macros() -> dict[str, Macro]:
    return {
        name: Macro(name, " ".join(call.split()), _prose(comment), f"MACRO{table}")
        for comment, call, name, table in MACRO.findall("\n".join(view_files().values()))
    }


@cache
def _defaults() -> dict[str, str]:
    of_columns = re.findall(r"\n    (\w+) \w+ [A-Z ]*DEFAULT ([^,\s]+)", "".join(migrations()))
    of_macros = re.findall(r"MACRO default_(\w+)\(\) AS ([^;\s]+)", "".join(view_files().values()))
    return dict(of_columns + of_macros)


def default(name: str) -> Any:
    """A default that SQL shares: that of the macro `default_NAME()`, or of a column NAME."""
    return ast.literal_eval(_defaults()[name])
