"""`fetch`, against a server of the test's own on loopback."""

import gzip
import hashlib
import shlex
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import ppidb
from ppidb.features.downloads import cache as downloads
from ppidb.features.downloads import commands
from tests.lab import gaf, gaf_row, obo
from tests.loaders.test_networks import biogrid, biogrid_row
from tests.reading.test_variants import zipped

FILES = {
    "/go.obo": ("data-version: releases/2026-01-02\n" + obo({"GO:1": ""})).encode(),
    "/a.gaf.gz": gzip.compress(gaf([("SYM1", "GO:1"), ("SYM2", "GO:1")]).encode()),
    "/all.zip": zipped(
        **{
            "BIOGRID-ORGANISM-Homo_sapiens-5.0.1.tab3.txt": biogrid(biogrid_row(8, 9)),
            "BIOGRID-ORGANISM-Saccharomyces_cerevisiae_S288c-5.0.1.tab3.txt": biogrid(
                biogrid_row(1, 2, taxa=(559292, 559292))
            ),
        }
    ),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.seen.append((self.path, self.headers["User-Agent"]))
        trouble = server.troubles.pop(0) if self.path == "/a.gaf.gz" and server.troubles else None
        if self.path == "/a.gaf.gz" and server.is_resumable:
            return self.send_part(trouble)
        if trouble == "silence":
            server.done.wait(5)
            return None
        body = {"page": b"<html>moved</html>", "half": FILES["/a.gaf.gz"][:-20]}.get(
            trouble, server.files[self.path]
        )
        self.send_response(trouble if isinstance(trouble, int) else 200)
        self.send_header("Retry-After", str(int(trouble == 429)))
        self.send_header("Content-Length", str(len(body) + 100 * (trouble == "broken")))
        self.end_headers()
        self.wfile.write(body)
        return None

    def send_part(self, trouble):
        """A release is named by its length. With "newer", one comes out as the body breaks off."""
        body, asked = self.server.files[self.path], self.headers["Range"]
        is_same = self.headers["If-Range"] == f'"{len(body)}"'
        start = int(asked[6:-1]) if asked and is_same else 0
        self.server.starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("ETag", f'"{len(body)}"')
        self.send_header("Content-Range", f"bytes {start}-{len(body) - 1}/{len(body)}")
        self.send_header("Content-Length", str(len(body) - start))
        self.end_headers()
        self.wfile.write(body[start : len(body) // 2 if trouble else None])
        if trouble == "newer":
            self.server.files[self.path] = FILES[self.path]

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(downloads, "BACKOFF_SECONDS", 0)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.troubles, server.files, server.done = (
            [],
            [],
            dict(FILES),
            threading.Event(),
        )
        server.is_resumable, server.starts = False, []
        roles = ("ontology", "annotations", "network")
        server.urls = {
            f"{role}_url": f"http://127.0.0.1:{server.server_port}{path}"
            for role, path in zip(roles, FILES, strict=True)
        }
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.done.set()
        server.shutdown()


def test_the_printed_command_works(lab, server):
    options = [f"--{name.replace('_', '-')}={url}" for name, url in server.urls.items()]
    printed = lab.cli("fetch", "yeast", "--folder", "my data", *options).stdout
    assert lab.cli(*shlex.split(printed.splitlines()[-1])[1:]).returncode == 0
    assert lab.edges() == [("1", "2", 1)]
    assert all(agent.startswith("ppidb/") for _, agent in server.seen)


def test_the_proteome_is_in_the_command_unless_its_search_is_long(lab, server, monkeypatch, caplog):
    server.files["/own.fasta"] = b">SYM1\nMKVLEEWHRS\n"
    urls = server.urls | {"sequences_url": f"http://127.0.0.1:{server.server_port}/own.fasta"}
    command = ppidb.fetch("yeast", folder=lab.folder, **urls).command
    assert command[-2] == "--sequences"
    assert lab.cli(*command[1:]).returncode == 0
    monkeypatch.setattr(commands, "LONGEST_SEARCH", 0)
    assert ppidb.fetch("yeast", folder=lab.folder, **urls).command == command[:-2]
    assert "would improve the predictions" in caplog.text


def test_e_coli_has_both_strains_of_k12(lab, server):
    """A gene has another Entrez id in each."""
    strains = {
        "K12_W3110": biogrid_row(11, 12, taxa=(316407, 316407), symbols=("SYM1", "SYM2")),
        "K12_MG1655": biogrid_row(22, 23, taxa=(511145, 511145), symbols=("SYM2", "SYM3")),
        "O157": biogrid_row(8, 9),
    }
    name = "BIOGRID-ORGANISM-Escherichia_coli_{}-5.0.1.tab3.txt".format
    server.files["/all.zip"] = zipped(**{name(s): biogrid(row) for s, row in strains.items()})
    server.files["/a.gaf.gz"] = gaf(
        gaf_row(f"SYM{i}", "GO:1", taxon=83333) for i in (1, 2, 3)
    ).encode()
    first, again = (ppidb.fetch("e-coli", folder=lab.folder, **server.urls) for _ in range(2))
    assert (first.command, len(server.seen)) == (again.command, 3)
    assert lab.cli(*first.command[1:]).returncode == 0
    assert lab.rows("SELECT symbol, degree FROM protein ORDER BY symbol") == [
        ("SYM1", 1),
        ("SYM2", 2),
        ("SYM3", 1),
    ]


def test_the_cache_records_releases_and_keeps_old_ones(tmp_path, server):
    first = ppidb.fetch("yeast", folder=tmp_path, **server.urls).files.set_index("role")
    assert first["release"][["ontology", "network"]].tolist() == ["2026-01-02", "5.0.1"]
    assert first["checksum"]["ontology"] == hashlib.sha256(FILES["/go.obo"]).hexdigest()
    ppidb.fetch("yeast", folder=tmp_path, **server.urls)
    assert len(server.seen) == 3
    server.files["/go.obo"] = FILES["/go.obo"].replace(b"01-02", b"06-07")
    assert (
        ppidb.fetch("yeast", folder=tmp_path, refresh=True, **server.urls).files["release"][0]
        == "2026-06-07"
    )
    assert (tmp_path / "go.obo").read_bytes() == FILES["/go.obo"]


@pytest.mark.parametrize("trouble", ["broken", "newer"])
def test_a_download_resumes_within_one_release(tmp_path, server, trouble):
    server.files["/a.gaf.gz"] = gaf((f"P{i}", "GO:1") for i in range(5000)).encode()
    server.is_resumable, server.troubles = True, [trouble]
    ppidb.fetch("yeast", folder=tmp_path, **server.urls)
    assert (tmp_path / "a.gaf.gz").read_bytes() == server.files["/a.gaf.gz"]
    assert (server.starts[1] > 0) == (trouble == "broken")


def test_a_server_that_asks_for_a_pause_gets_it(tmp_path, server, monkeypatch):
    pauses = []
    monkeypatch.setattr(time, "sleep", pauses.append)
    server.troubles += [429, 522]
    ppidb.fetch("yeast", folder=tmp_path, **server.urls)
    assert 1 in pauses


def test_ecos_mapping_can_be_fetched(tmp_path, server):
    server.files["/eco.txt"] = b"# A comment\nECO:0009999\tIEA\t\n"
    url = server.urls["ontology_url"].replace("go.obo", "eco.txt")
    found = ppidb.fetch("yeast", folder=tmp_path, vocabulary_url=url, **server.urls)
    assert found.command[-2:] == ["--vocabulary", str(tmp_path / "eco.txt")]


def test_passing_troubles_are_retried(tmp_path, server):
    server.troubles += [503, "broken", "silence"]
    ppidb.fetch("yeast", folder=tmp_path, timeout=0.5, **server.urls)
    assert (tmp_path / "a.gaf.gz").read_bytes() == FILES["/a.gaf.gz"]


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        ("page", "error page"),
        ("half", "cut short"),
        (404, "404"),
        ("silence", "timed out"),
        ("broken", "Connection broken"),
    ],
)
def test_a_bad_download_is_not_kept(tmp_path, server, trouble, message):
    server.troubles.append(trouble)
    with pytest.raises(ppidb.PpidbError, match=f"{message}.*--annotations-url"):
        ppidb.fetch("yeast", folder=tmp_path, timeout=0.5, retries=0, **server.urls)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["downloads.json", "go.obo"]


def test_human_gets_previous_symbols_and_does_without(tmp_path, server, caplog):
    server.files["/hgnc.txt"] = b"hgnc_id\tsymbol\tprev_symbol\nHGNC:1\tGID8\tC20orf11\n"
    for name, has_aliases in (("hgnc.txt", True), ("gone.txt", False)):
        url = f"http://127.0.0.1:{server.server_port}/{name}"
        found = ppidb.fetch("human", folder=tmp_path / name, symbols_url=url, **server.urls)
        assert ("--aliases" in found.command) == has_aliases
    assert "Without previous symbols" in caplog.text
