"""A new file starts as a copy of the kept one."""

import os
import shutil
from pathlib import Path

import duckdb
import platformdirs
import pytest

import ppidb
from ppidb.store import blank, cache, definitions, opening
from ppidb.store.files import log_of

EDGES = [("A", "B")]


def new(path):
    ppidb.load(path, "network", EDGES)
    assert len(ppidb.sql(path, "FROM evidence")) == 1
    return path


def catalog(path):
    return [
        ppidb.sql(path, query).to_dict()
        for query in (
            "SELECT table_name, column_name, comment FROM duckdb_columns() ORDER BY ALL",
            "SELECT tags::VARCHAR FROM duckdb_databases() WHERE path IS NOT NULL",
        )
    ]


def test_a_damaged_copy_is_made_again_and_then_serves(tmp_path, monkeypatch):
    new(tmp_path / "first.duckdb")
    whole = (cache.folder() / blank.cached_name()).read_bytes()
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    (tmp_path / blank.cached_name()).write_bytes(whole[:5000] + b"damage" + whole[5006:])
    defined = new(tmp_path / "defined.duckdb")
    monkeypatch.delattr(opening, "_upgrade")
    assert catalog(new(tmp_path / "copied.duckdb")) == catalog(defined)
    assert opening.STORAGE_VERSION in str(catalog(defined)[1])


@pytest.mark.parametrize("folder", ["file/cache", "~no-such-user/.cache"])
def test_no_cache_folder_is_needed(tmp_path, monkeypatch, folder):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: Path(folder))
    new(tmp_path / "new.duckdb")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "new.duckdb"]


@pytest.mark.parametrize("part", ["views_checksum", "migrations"])
def test_another_schema_has_another_copy(monkeypatch, part):
    before = blank.cached_name()
    monkeypatch.setattr(definitions, part, lambda: "other")
    assert blank.cached_name() != before


def test_one_copy_does_not_take_the_log_of_another(tmp_path):
    _, a, b = (new(tmp_path / f"{name}.duckdb") for name in ("first", "a", "b"))
    with duckdb.connect(a) as con:
        con.execute("DELETE FROM evidence")
        shutil.copy(log_of(a), log_of(b))
    with pytest.raises(ppidb.PpidbError, match="WAL does not match"):
        ppidb.sql(b, "FROM evidence")


def test_only_the_latest_few_of_a_kind_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    cache.write(other := cache.name_for("other"), b"other", 1)
    names = [cache.name_for("kind", str(i)) for i in range(cache.MOST_KEPT + 2)]
    for i, name in enumerate(names):
        cache.write(name, name.encode(), 1)
        os.utime(tmp_path / name, (i, i))
    assert [cache.read(name).decode() for name in names] == ["", "", *names[2:]]
    assert cache.read(other) == b"other"
