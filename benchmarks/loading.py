"""Loading files of ten times the usual size, beside a bare DuckDB read_csv into a table.

    python benchmarks/loading.py

The files are copies of real ones, each copy with its own identifiers.
"""

import gzip
import tempfile
from itertools import count, islice
from pathlib import Path

from common import HUMAN_GAF, data, measured

STRING = "yeast/networks/4932.protein.physical.links.v12.0.txt.gz"
BARE = """
import sys, duckdb
db, file, delimiter = sys.argv[1:]
read = "read_csv(?, delim=?, header=false, quote='', all_varchar=true)"
duckdb.connect(db).execute(f"CREATE TABLE t AS FROM {read}", [file, delimiter]).close()
"""


def lines(file):
    return gzip.decompress(data(file).read_bytes()).decode().splitlines(keepends=True)


def gaf_rows():
    rows = [line.split("\t") for line in lines(HUMAN_GAF) if line[0] != "!"]
    return ("\t".join([row[0], f"{row[1]}_{copy}", *row[2:]]) for copy in count() for row in rows)


def pair_rows():
    rows = [line.replace("4932.", "").split() for line in lines(STRING)][1:]
    endings = (f"-{copy}" if copy else "" for copy in count())
    return (f"{a}{end}\t{b}{end}\t{score}\n" for end in endings for a, b, score in rows)


def main(folder):
    print("| Rows | ppidb | read_csv | Ratio |")
    for kind, rows, most in (
        ("annotations", gaf_rows, 5_000_000),
        ("network", pair_rows, 3_000_000),
    ):
        for n in (most // 10, most // 2, most):
            file = folder / "input.tsv"
            with file.open("w") as out:
                out.writelines(islice(rows(), n))
            own = measured("-m", "ppidb", "--db", folder / "own.duckdb", "load", kind, file)
            bare = measured("-c", BARE, folder / "bare.duckdb", file, "\t")
            print(
                f"| {n:,} of {kind} | {own} | {bare} | {own.seconds / bare.seconds:.1f} |",
                flush=True,
            )
            for db in folder.glob("*.duckdb"):
                db.unlink()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
