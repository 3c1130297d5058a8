"""The command `fetch`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ppidb.algorithms.search import DIAMOND, INSTALL, best_program
from ppidb.algorithms.workers import Workers
from ppidb.errors import PpidbError
from ppidb.features.command import describe
from ppidb.features.downloads import cache, organisms
from ppidb.features.downloads.cache import Download
from ppidb.features.downloads.options import Fetch
from ppidb.progress import notice
from ppidb.prose import duration
from ppidb.store.rows import Rows, with_frames

SHOWN = ("role", "path", "release", "n_loaded", "checksum", "url", "fetched")
WITHOUT = {
    "aliases": "Without previous symbols, some older names will match no gene.",
    "sequences": "Without the proteome, homologues will not inform the predictions.",
}
USUAL_LENGTH, LONGEST_SEARCH = 500, 1800  # residues; seconds


@dataclass(frozen=True)
class Fetched:
    """Each file's path, release and checksum, and the arguments that analyse them."""

    files: Any  # `Rows`, which a Python caller gets as a data frame
    command: list[str]


def _downloads(options: Fetch) -> list[Download]:
    known, is_string = organisms.ORGANISMS[options.organism], options.source == "string"

    def string(kind: str) -> str:
        return organisms.STRING_URL.format(kind=kind, taxon=known.string_taxon)

    gaf = organisms.GAF_URL.format(prefix=known.go_prefix)
    network = string("protein.physical.links") if is_string else organisms.BIOGRID_URL
    members = tuple(f"BIOGRID-ORGANISM-{name}-" for name in known.biogrid_names)
    wanted = [
        Download("ontology", options.ontology_url or organisms.ONTOLOGY_URL),
        Download("annotations", options.annotations_url or gaf),
        Download("network", options.network_url or network, members),
    ]
    if is_string or options.aliases_url:
        wanted.append(Download("aliases", options.aliases_url or string("protein.aliases")))
    if options.eco or options.vocabulary_url:
        wanted.append(Download("vocabulary", options.vocabulary_url or organisms.ECO_URL))
    return wanted


def _is_quick(proteome: dict[str, Any]) -> bool:
    program, work = best_program(), (USUAL_LENGTH * proteome["n_loaded"]) ** 2
    seconds = work * program.seconds / Workers().at_once()
    if seconds > LONGEST_SEARCH:
        faster = f" With DIAMOND it is far quicker: {INSTALL}." * (program is not DIAMOND)
        notice(
            f"--sequences {proteome['path']} would improve the predictions, but its search would "
            f"take {duration(seconds)}.{faster}"
        )
    return bool(seconds <= LONGEST_SEARCH)


def fetch_files(options: Fetch) -> Fetched:
    folder, patience = Path(options.folder).expanduser(), (options.timeout, options.retries)

    def fetched(download: Download) -> list[dict[str, Any]]:
        entries = cache.fetch(download, folder, options.refresh, *patience)
        return [entry | {"path": str(folder / entry["file_name"])} for entry in entries]

    files = [entry for download in _downloads(options) for entry in fetched(download)]
    known = organisms.ORGANISMS[options.organism]
    proteome = options.sequences_url or (None if options.annotations_url else known.proteome_url)
    for kind, url in (
        ("aliases", options.symbols_url or known.symbols_url),
        ("sequences", proteome),
    ):
        try:
            files += fetched(Download(kind, url)) if url else []
        except PpidbError as error:  # the others are enough to work with
            notice(f"{error} {WITHOUT[kind]}")
    command = ["ppidb", "analyze", *(file["path"] for file in files if file["role"] == "network")]
    for file in files:
        if file["role"] != "network" and (file["role"] != "sequences" or _is_quick(file)):
            command += [f"--{file['role']}", file["path"]]
    return Fetched(Rows({name: [file[name] for file in files] for name in SHOWN}), command)


def fetch(*values: Any, **keywords: Any) -> Fetched:
    """Download GO, an organism's annotations, proteome and interactions (BioGRID's or STRING's).

    For human it also gets HGNC's previous symbols. `folder` is the cache. A file is kept only once
    it has loaded as what it should be.
    """
    return with_frames(fetch_files(Fetch.gather(*values, **keywords)))


describe(fetch, Fetch, [])
