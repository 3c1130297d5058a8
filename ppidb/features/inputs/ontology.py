"""Load an ontology. One release of GO goes into many databases, so its rows are cached.

No other input is: it may be a lab's own, and belongs only in the file that the user chose.
"""

import io
import json
import zipfile
from dataclasses import dataclass
from importlib.resources import files

import pyarrow as pa

from ppidb.features.inputs.step import InputStep
from ppidb.progress import task
from ppidb.store import cache, definitions
from ppidb.store.connection import Connection

# Each with its column that holds the input's name.
TABLES = dict.fromkeys(["term", "term_edge", "term_redirect", "term_ancestor"], "ontology")
TABLES["input"] = "input"
WORTH_KEEPING = """
    FROM input WHERE input = $name AND n_rejected = 0 AND n_loaded >= 1000
        AND NOT EXISTS (FROM term WHERE ontology = $name AND NOT starts_with(term, 'GO:'))"""


@dataclass(frozen=True)
class OntologyStep(InputStep):
    def _cached_name(self) -> str:
        scripts = sorted(files("ppidb.loaders").joinpath("ontology").iterdir(), key=str)
        return cache.name_for(
            "ontology",
            json.dumps([self.options(), self.version(), self.origin.file_name]),
            str(definitions.format_version()),
            definitions.view_files()["inputs/closure"],
            *(script.read_text("utf-8") for script in scripts),
        )

    def store(self, con: Connection, result: None) -> None:
        if content := cache.read(self._cached_name()):
            with task(f"Loading {self.name}"):
                self._restore(con, content)
            return
        super().store(con, result)
        if con.rows(WORTH_KEEPING, self):
            cache.write(self._cached_name(), self._packed(con), compression=0)

    def _packed(self, con: Connection) -> bytes:
        """A zip archive with an Arrow stream for each table, without the input's name."""
        content, options = io.BytesIO(), pa.ipc.IpcWriteOptions(compression="zstd")
        with zipfile.ZipFile(content, "w") as archive:
            for table, owner in TABLES.items():
                query = f"SELECT * EXCLUDE ({owner}) FROM {table} WHERE {owner} = $name"
                rows = con.execute(query, self).to_arrow_table()
                with (
                    archive.open(table, "w") as member,
                    pa.ipc.new_stream(member, rows.schema, options=options) as stream,
                ):
                    stream.write_table(rows)
        return content.getvalue()

    def _restore(self, con: Connection, content: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for table, owner in TABLES.items():
                rows = pa.ipc.open_stream(archive.read(table)).read_all()
                columns = dict(zip(rows.column_names, rows.columns, strict=True))
                con.insert(table, columns, **{owner: self.name})
