"""SQLAlchemy sessions on a database file."""

from collections.abc import Iterator
from contextlib import contextmanager

from duckdb_sqlalchemy import ConnectionWrapper
from sqlalchemy import NullPool, create_engine
from sqlalchemy.orm import Session

from ppidb.store import orm
from ppidb.store.connection import Location, reading

__all__ = ["orm", "session"]


@contextmanager
def session(db: Location) -> Iterator[Session]:
    """A read-only session for the classes in `ppidb.orm`. No command can write while it is open."""
    with reading(db) as con:
        engine = create_engine(
            "duckdb://", creator=lambda: ConnectionWrapper(con.raw.cursor()), poolclass=NullPool
        )
        with Session(engine) as opened:
            yield opened
