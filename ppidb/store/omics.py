"""The schema `omics`, where the tables that ppidb loaded stand among the user's own.

A loaded table carries a comment, which a table made by hand under the same name does not have.
The view `omics_table` looks for it.
"""

from itertools import count

from ppidb.progress import notice
from ppidb.store.connection import Connection, quoted


def table_sql(name: str) -> str:
    return f"omics.{quoted(name)}"


def mark_as_loaded(con: Connection, name: str) -> None:
    mark = con.value("SELECT loaded_table_comment($name)", name=name).replace("'", "''")
    con.execute(f"COMMENT ON TABLE {table_sql(name)} IS '{mark}'")


def homes(con: Connection) -> dict[str, str]:
    """The tables that ppidb loaded, each with the dataset whose proteins it holds."""
    if not con.rows("FROM omics_home LIMIT 1"):  # the view looks through every table's columns
        return {}
    return dict(con.rows("SELECT input, dataset FROM omics_table ORDER BY input"))


def is_loaded(con: Connection, name: str) -> bool:
    return name in homes(con)


def drop(con: Connection, name: str) -> None:
    """Delete a table if ppidb loaded it. Where that is only presumed, a copy stays."""
    if not is_loaded(con, name):
        return
    if con.value("SELECT presumed FROM omics_home WHERE input = $name", name=name):
        taken = {table.lower() for table in names(con)}
        copy = next(new for n in count(1) if (new := name + "_kept" * n).lower() not in taken)
        con.execute(f"CREATE TABLE {table_sql(copy)} AS FROM {table_sql(name)}")
        notice(f"omics.{name} may be your own remake of what was loaded; it stays as omics.{copy}.")
    con.execute(f"DROP TABLE {table_sql(name)}")


def names(con: Connection) -> list[str]:
    """Every table and view in the schema, whoever made it."""
    return con.column(
        """SELECT table_name FROM information_schema.tables
           WHERE table_catalog = current_database() AND table_schema = 'omics' ORDER BY 1"""
    )
