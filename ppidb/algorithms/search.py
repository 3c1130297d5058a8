"""Search for protein sequences among others, with DIAMOND or else with HMMER's phmmer."""

import shutil
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ppidb.algorithms.graphs.graph import Floats, Ints
from ppidb.errors import PpidbError

E_VALUE, MOST_HITS = 1e-3, 50
INSTALL = "`apt install diamond-aligner`, or conda's package diamond"


@dataclass(frozen=True)
class Hits:
    """Each query's best targets, by their positions."""

    query: Ints
    target: Ints
    bits: Floats
    version: str = ""  # of the program

    @classmethod
    def of(cls, rows: Sequence[Sequence[str | float]], version: str) -> "Hits":
        query, target, bits = np.array(rows, float).reshape(-1, 3).T
        return cls(query.astype(np.int64), target.astype(np.int64), bits, version)


def _run_diamond(*arguments: str, folder: str) -> str:
    command = [shutil.which("diamond") or "diamond", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode:
        said = " ".join(done.stderr.split())[-300:] or f"it ended with the status {done.returncode}"
        raise PpidbError(
            f"DIAMOND failed: {said}. Check its version and the free memory, or take it off the "
            "PATH, so that phmmer runs instead."
        )
    return done.stdout


def _diamond(queries: Sequence[str], targets: Sequence[str]) -> Hits:
    """Sequences go by their positions, so no text of a user's reaches the program."""
    with tempfile.TemporaryDirectory() as folder:
        for name, own in (("query.fa", queries), ("target.fa", targets)):
            records = (f">{i}\n{residues}\n" for i, residues in enumerate(own))
            Path(folder, name).write_text("".join(records), "ascii")
        both = ("--db", "target", "--threads", "1", "--quiet")
        _run_diamond("makedb", "--in", "target.fa", *both, folder=folder)
        found = _run_diamond(
            "blastp", "--query", "query.fa", *both, "--sensitive", "--evalue", str(E_VALUE),
            "--max-target-seqs", str(MOST_HITS), "--outfmt", "6", "qseqid", "sseqid", "bitscore",
            folder=folder,
        )  # fmt: skip
        version = _run_diamond("version", folder=folder).split()[-1]
    return Hits.of([line.split() for line in found.splitlines()], version)


def _phmmer(queries: Sequence[str], targets: Sequence[str]) -> Hits:
    import pyhmmer
    from pyhmmer.easel import Alphabet, TextSequence, TextSequenceBlock

    def digital(own: Sequence[str]) -> Any:
        texts = (TextSequence(name=str(i), sequence=residues) for i, residues in enumerate(own))
        return TextSequenceBlock(texts).digitize(Alphabet.amino())

    asked, among = digital(queries), digital(targets)
    rows = [
        (i, int(hit.name), round(hit.score, 1))
        for i, found in enumerate(pyhmmer.phmmer(asked, among, cpus=1, E=E_VALUE))
        for hit in list(found.reported)[:MOST_HITS]
    ]
    return Hits.of(rows, pyhmmer.__version__)


@dataclass(frozen=True)
class Program:
    name: str
    search: Callable[[Sequence[str], Sequence[str]], Hits]
    seconds: float  # on one core, for each pair of a query's residue and a target's
    part: float  # such pairs that are searched at once. DIAMOND indexes the targets for each part


DIAMOND = Program("DIAMOND", _diamond, 1.2e-12, 4e13)
PHMMER = Program("phmmer", _phmmer, 9e-11, 3e11)


def best_program() -> Program:
    return DIAMOND if shutil.which("diamond") else PHMMER
