"""What the benchmarks share. They find the public data through $PPIDB_TEST_DATA."""

import contextlib
import io
import os
import subprocess
import sys
import tarfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import psutil

GO = "go/go-basic_2026-05-19.obo.gz"
SGD = "yeast/annotations/sgd_2026-01-27.gaf.gz"
HUMAN_GO = "go/go_2019-01-27.obo.gz"
HUMAN_GAF = "human/goa_human_2019-01-14.gaf.gz"
KROGAN = "yeast/networks/krogan2006_core.txt"
COLLINS = "yeast/networks/collins2007.txt"
GAVIN_2006 = "yeast/networks/gavin2006_socioaffinities_rescaled.txt"
BIOGRID = "yeast/networks/biogrid_3.1.77_physical.txt"
COSTANZO = "yeast/evidence/Costanzo-2016.txt.gz"
PFAM, DEPMAP = "human/evidence/human_pfam.tsv.gz", "human/evidence/depmap-99-9.txt.gz"
BIOPLEX = "human/bioplex_293t.txt.gz"
HUMAN_BIOGRID = "human/biogrid_4.4.232_human.tsv.gz"
CYC, CORUM = "yeast/complexes/CYC2008_complex.tab", "human/corum_coreComplexes.txt.gz"
RELEASED = "87bed1b"  # the last release, 0.2.0
STRING = "human/string12_human_physical.tsv.gz"
SCREENS = [
    *(f"yeast/networks/{name}.tsv" for name in ("uetz2000", "ito2001_full", "ho2002", "gavin2002")),
    GAVIN_2006,
    KROGAN,
]


def data(relative: str) -> Path:
    if "PPIDB_TEST_DATA" not in os.environ:
        sys.exit("Set PPIDB_TEST_DATA to the folder of public data (see docs/benchmarks.md).")
    return Path(os.environ["PPIDB_TEST_DATA"]).resolve() / relative


def inputs_for(network: str) -> dict[str, Path]:
    human = network.startswith("human/")
    return {
        "ontology": data(HUMAN_GO if human else GO),
        "annotations": data(HUMAN_GAF if human else SGD),
    }


@dataclass(frozen=True)
class Cost:
    seconds: float
    gigabytes: float
    cpu: float  # seconds

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.gigabytes:.2f} GB"


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def environment_for(code: Path | None) -> dict[str, str]:
    """That in which Python takes ppidb from the folder `code`; this one, if that is None."""
    return os.environ | ({"PYTHONPATH": str(code)} if code else {})


def _peak_memory(process: psutil.Popen, is_done: threading.Event) -> int:
    peak = 0
    while not is_done.wait(0.1):
        with contextlib.suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
    return peak


def measured(
    *arguments: object,
    python: str = sys.executable,
    folder: Path | None = None,
    code: Path | None = None,
) -> Cost:
    """Run Python in a process of its own. Its memory, with any workers', is sampled as it runs."""
    started, used, is_done = time.perf_counter(), sum(os.times()[2:4]), threading.Event()
    process = psutil.Popen(
        [python, *map(str, arguments)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        cwd=folder,
        env=environment_for(code),
    )
    with ThreadPoolExecutor() as pool:
        peak = pool.submit(_peak_memory, process, is_done)
        try:
            _, errors = process.communicate()
        finally:
            is_done.set()
        seconds = time.perf_counter() - started
    if process.returncode:
        sys.exit(errors.decode())
    return Cost(seconds, peak.result() / 1e9, sum(os.times()[2:4]) - used)


def released(folder: Path) -> None:
    """Unpack the last release, to be given as `code`."""
    archive = subprocess.run(
        ["git", "archive", RELEASED], cwd=Path(__file__).parents[1], capture_output=True, check=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(folder, filter="data")
    for package in ("schema", "loaders"):
        (folder / package).rename(folder / "ppidb" / package)


def timed(function, *arguments, **options) -> float:
    started = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - started
