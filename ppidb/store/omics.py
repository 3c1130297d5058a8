"""The schema `omics`, where the tables that ppidb loaded stand among the user's own.

A loaded table carries a comment, which a table made by hand under the same name does not have.
The view `omics_table` looks for it.
"""

from ppidb.store.connection import Connection, quoted


def table_sql(name: str) -> str:
    return f"omics.{quoted(name)}"


def mark_as_loaded(con: Connection, name: str) -> None:
    mark = con.value("SELECT loaded_table_comment($name)", name=name).replace("'", "''")
    con.execute(f"COMMENT ON TABLE {table_sql(name)} IS '{mark}'")


def is_loaded(con: Connection, name: str) -> bool:
    return bool(con.rows("FROM omics_table WHERE input = $name", name=name))


def names(con: Connection) -> list[str]:
    """Every table and view in the schema, whoever made it."""
    return con.column(
        """SELECT table_name FROM information_schema.tables
           WHERE table_catalog = current_database() AND table_schema = 'omics' ORDER BY 1"""
    )
