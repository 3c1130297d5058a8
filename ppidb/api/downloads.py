"""Fetching public data."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from ppidb import organisms
from ppidb.jobs import downloads
from ppidb.jobs.downloads import Download
from ppidb.options import one_of, within
from ppidb.store.connection import Location


@dataclass(frozen=True)
class Fetched:
    """Each file's path, release and checksum, and the arguments that analyse them."""

    files: pd.DataFrame
    command: list[str]


def fetch(
    organism: str,
    *,
    source: str = "biogrid",
    folder: Location = "ppidb-data",
    ontology_url: str | None = None,
    annotations_url: str | None = None,
    network_url: str | None = None,
    aliases_url: str | None = None,
    refresh: bool = False,
    timeout: float = 60,
    retries: int = 3,
) -> Fetched:
    """Download GO, an organism's annotations, and its interactions from BioGRID or STRING.

    `folder` is the cache. A file is kept only once it has loaded as what it should be.
    """
    known = organisms.ORGANISMS[one_of("organism", organism.replace(" ", "-"), organisms.ORGANISMS)]
    source = one_of("source", source, ("biogrid", "string"))
    within("--timeout", timeout, 0.01)
    within("--retries", retries, 0, 20)

    def string(kind: str) -> str:
        return organisms.STRING_URL.format(kind=kind, taxon=known.string_taxon)

    default_network = (
        string("protein.physical.links") if source == "string" else organisms.BIOGRID_URL
    )
    wanted = [
        Download("ontology", "ontology", ontology_url or organisms.ONTOLOGY_URL),
        Download(
            "annotations",
            "annotations",
            annotations_url or organisms.GAF_URL.format(prefix=known.go_prefix),
        ),
        Download(
            "network",
            "network",
            network_url or default_network,
            f"BIOGRID-ORGANISM-{known.biogrid_name}-",
        ),
    ]
    if source == "string" or aliases_url:
        wanted.append(Download("aliases", "aliases", aliases_url or string("protein.aliases")))
    cache = Path(folder).expanduser()
    files = pd.DataFrame(
        [downloads.fetch(download, cache, refresh, timeout, retries) for download in wanted]
    )
    files["path"] = [str(cache / name) for name in files["file_name"]]
    paths = dict(zip(files["role"], files["path"], strict=True))
    command = ["ppidb", "analyze", paths.pop("network")]
    for role, path in paths.items():
        command += [f"--{role}", path]
    return Fetched(
        files[["role", "path", "release", "n_loaded", "checksum", "url", "fetched"]], command
    )
