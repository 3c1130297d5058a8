"""Where an input's content comes from: a file, or data in memory."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ppidb.errors import PpidbError
from ppidb.features.inputs.options import Given, Reading, is_text
from ppidb.reading import text
from ppidb.reading.memory import InMemory, in_memory
from ppidb.reading.source import ReadOptions, Source, checksum, open_source
from ppidb.store.files import is_duckdb


@contextmanager
def _about(subject: object) -> Iterator[None]:
    try:
        yield
    except PpidbError as error:
        raise PpidbError(f"{subject}: {error}") from None
    except OSError as error:
        raise PpidbError(f"{subject}: It cannot be read ({error.strerror or error}).") from None


@dataclass(frozen=True)
class Origin:
    content: Path | InMemory
    file_name: str  # for data in memory, what it is
    checksum: str

    @classmethod
    def of(cls, given: Given, kind: str) -> Self:
        if not is_text(given):
            data = in_memory(given, kind)
            return cls(data, data.title, data.checksum())
        path = text.checked(Path(given))
        with _about(path):
            if is_duckdb(path):
                raise PpidbError("It is a DuckDB database. Export what you need from it first.")
            name = os.fsencode(path.absolute().name).decode(errors="replace")
            return cls(path, name, checksum(path))

    @property
    def is_file(self) -> bool:
        return isinstance(self.content, Path)

    def default_name(self, kind: str) -> str:
        """Data in memory is named by its content, so that it never takes another's name."""
        return self.file_name if self.is_file else f"{kind}_{self.checksum[:8]}"

    @contextmanager
    def about(self) -> Iterator[None]:
        """Open each error with what it concerns."""
        with _about(self.content if self.is_file else self.file_name.capitalize()):
            yield

    def open(self, kind: str, reading: Reading) -> Source:
        with self.about():
            return open_source(self.content, kind, ReadOptions(**reading.values()))
