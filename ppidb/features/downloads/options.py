"""The options of `fetch`."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from ppidb.features.downloads.organisms import ORGANISMS
from ppidb.options import Location, Options, choice, number, one_of, option, required, whole


def _url() -> Any:
    return option(None, "Download from this address instead.")


@dataclass(frozen=True)
class Fetch(Options):
    organism: str = required(
        ", ".join(ORGANISMS),
        lambda given, flag: one_of("organism", given.replace(" ", "-"), ORGANISMS),
        argument=True,
    )
    _: KW_ONLY
    source: str = option(
        "biogrid", "Whose interactions: biogrid or string.", choice("source", ("biogrid", "string"))
    )
    folder: Location = option("ppidb-data", "Where to keep the files.", envvar="PPIDB_CACHE")
    ontology_url: str | None = _url()
    annotations_url: str | None = _url()
    network_url: str | None = _url()
    aliases_url: str | None = _url()
    symbols_url: str | None = _url()
    sequences_url: str | None = option(
        None, "Download the proteome from this address. With --annotations-url there is no default."
    )
    eco: bool = option(False, "Also get ECO's mapping, for GPAD files.", flags=("--eco",))
    vocabulary_url: str | None = _url()
    refresh: bool = option(False, "Download even what the folder has.", flags=("--refresh",))
    timeout: float = option(60, "Seconds to wait for a silent server.", number(0.01))
    retries: int = option(3, "Further tries after a failure.", whole(0, 20))
