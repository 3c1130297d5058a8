"""How long each command takes, beside the last release and beside GSEApy.

    python benchmarks/speed.py [peers] [analyze] [answers] [commands] [--only TEXT] [--keep FOLDER]

peers     `hits` and `score --terms` from files, beside GSEApy
analyze   three human networks, with the memory and the accuracy
answers   commands on BioPlex's results, alone and among twenty runs; and 100 lists
commands  all but `fetch` and `transfer`, on the command line and in Python, on two inputs

Run it in a clone of the repository, from which the release is taken, on an idle machine. Both sides
compile their loops first. --keep saves doing that again, and --only picks networks by their names.
To time a new command, add it to `_every_command`.
"""

import argparse
import gzip
import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import astuple, dataclass
from itertools import product
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from common import (
    BIOPLEX,
    COLLINS,
    CORUM,
    CYC,
    HUMAN_BIOGRID,
    KROGAN,
    STRING,
    data,
    environment_for,
    inputs_for,
    measured,
    released,
    verdict,
)

HCT116, HIPPO = "human/bioplex_hct116.txt.gz", "screens/hippo_bioid_saint.txt.gz"
REACTOME, DESEQ = "human/ReactomePathways_2021.gmt.gz", "human/GSE37704_deseq_results.csv.gz"
ADNP = "pulldowns/native/adnp_chd4/proteinGroups.txt.gz"
FLAGS = {"networks": "network", "proteins": "protein", "methods": "method", "runs": "run"}
NEW_OPTIONS = {"partners", "controls"}  # that the release lacks

# One session makes the calls that it is sent, and prints the seconds of each.
SESSION = """
import json, logging, sys, time
import pandas, ppidb
logging.disable()
for name, arguments, options in json.load(sys.stdin):
    started = time.perf_counter()
    getattr(ppidb, name)(sys.argv[1], *arguments, **options)
    print(time.perf_counter() - started)
"""
ENRICH = """
import gseapy
gseapy.enrich(open("up.txt").read().split(), "reactome.gmt", outdir=None).results.to_csv()
"""
PRERANK = """
import gseapy, pandas, sys
ranked = pandas.read_csv("values.csv")
gseapy.prerank(ranked, "reactome.gmt", permutation_num=int(sys.argv[1]), threads=2).res2d.to_csv()
"""


class Command:
    """A public function's call, which also gives the words for the command line."""

    def __init__(self, name, /, *arguments, **options):
        self.name, self.arguments, self.options = name, arguments, options

    @property
    def is_released(self):
        return not NEW_OPTIONS.intersection(self.options)

    def words(self):
        words = ["list" if self.name == "contents" else self.name, *self.arguments]
        for name, value in self.options.items():
            flag = f"--{FLAGS.get(name, name).replace('_', '-')}"
            words += [flag] if value is True else [flag, value]
        return words


@dataclass(frozen=True)
class Side:
    """A ppidb, and the folder in which its commands run."""

    name: str
    code: Path | None
    folder: Path

    def cost(self, command, db):
        arguments = "-m", "ppidb", "--db", f"{self.name}-{db}.duckdb", *command.words()
        return measured(*arguments, folder=self.folder, code=self.code)

    def seconds(self, command, db, turns=3):
        """The median, each time on a copy of the file, or on a new one if there is none."""
        found = []
        for _ in range(turns):
            self.copy(db, "turn")
            found.append(self.cost(command, "turn").seconds)
        return median(found)

    def copy(self, db, to):
        source, target = (self.folder / f"{self.name}-{own}.duckdb" for own in (db, to))
        target.unlink(missing_ok=True)
        if source.exists():
            shutil.copy(source, target)

    def output(self, *arguments, given=None):
        settings = {"cwd": self.folder, "env": environment_for(self.code), "text": True}
        command = [sys.executable, *map(str, arguments)]
        return subprocess.check_output(command, input=given, **settings)

    def has(self, command):
        return self.code is None or command.is_released

    def in_words(self, commands, db):
        return [self.cost(own, db).seconds if self.has(own) else np.nan for own in commands]

    def in_python(self, commands, db):
        calls = [list(vars(own).values()) for own in commands if self.has(own)]
        given = json.dumps(calls, default=str)
        times = iter(self.output("-c", SESSION, f"{self.name}-{db}.duckdb", given=given).split())
        return [float(next(times)) if self.has(own) else np.nan for own in commands]

    def value(self, query, db):
        arguments = "--db", f"{self.name}-{db}.duckdb", "sql", query, "--format", "tsv"
        return float(self.output("-m", "ppidb", *arguments).split()[-1])


def compare(what, ours, theirs, peer="the release", target=None):
    met = f"; the target is {target}: {verdict(theirs >= target * ours)}" if target else ""
    print(f"{what}: {ours:.2f} s; {peer} {theirs:.2f} s; {theirs / ours:.2f} times as fast{met}")


def write_values(folder, table):
    """A table of genes and values, its two ends as lists, and 100 samples from near those."""
    table = table.dropna().set_axis(["gene", "stat"], axis=1).drop_duplicates("gene")
    genes, random = table.sort_values("stat")["gene"], np.random.default_rng(1)
    table.to_csv(folder / "values.csv", index=False)
    ends = genes[:1500], genes[-1500:]
    lists = {f"list{i}": random.choice(ends[i % 2], 250, replace=False) for i in range(100)}
    for name, own in (lists | {"down": genes[:250], "up": genes[-250:]}).items():
        (folder / f"{name}.txt").write_text("\n".join(own))


def write_human(folder):
    write_values(folder, pd.read_csv(data(DESEQ))[["symbol", "stat"]])


def write_yeast(folder):
    values = pd.read_csv(data("yeast/expression/spellman1998_combined.txt.gz"), sep="\t")
    write_values(folder, values.iloc[:, [0, 8]])


def peers(now, before, only):
    """Neither gene sets nor a lab's files are ever cached."""
    write_human(now.folder)
    (now.folder / "reactome.gmt").write_bytes(gzip.decompress(data(REACTOME).read_bytes()))
    hits = now.seconds(Command("hits", "up.txt", annotations="reactome.gmt"), "none", 7)
    theirs = median(measured("-c", ENRICH, folder=now.folder).seconds for _ in range(7))
    compare("hits", hits, theirs, "GSEApy's enrich", 1.2)
    score = Command("score", "values.csv", "stat", terms=True, annotations="reactome.gmt")
    ours = now.seconds(score, "none", 7)
    for rounds in (1000, 0):
        theirs = measured("-c", PRERANK, rounds, folder=now.folder).seconds
        compare("score", ours, theirs, f"GSEApy's prerank with {rounds} permutations", 1.2)


def analyze(now, before, only):
    """The sides take turns. This release of GO has been loaded before."""
    networks = {"BioPlex": (BIOPLEX, {}), "STRING": (STRING, {"min_score": 0.9})}
    for name, (network, options) in (networks | {"BioGRID": (HUMAN_BIOGRID, {})}).items():
        if only not in name:
            continue
        command = Command("analyze", data(network), **inputs_for(network), **options, run="all")
        costs = {now: [], before: []}
        for _, side in product(range(1 if network == HUMAN_BIOGRID else 3), costs):
            side.copy("none", name)
            costs[side].append(side.cost(command, name))
        ours, theirs = (sorted(own, key=astuple)[len(own) // 2] for own in costs.values())
        compare(f"analyze {name}", ours.seconds, theirs.seconds, target=2)
        print(f"  {ours.gigabytes:.1f} GB; the release {theirs.gigabytes:.1f} GB")
        for side in (now, before):
            side.copy(name, "turn")
            side.cost(Command("evaluate", methods="calibrated"), "turn")
        query = "SELECT aupr FROM evaluation WHERE method = 'calibrated'"
        own, former = (side.value(query, "turn") for side in (now, before))
        print(f"  AUPR {own:.4f}; the release {former:.4f}")
        if network == HUMAN_BIOGRID:
            command.options["report"] = "report.html"
            now.copy("none", "turn")
            cost = now.cost(command, "turn")
            print(f"  with its report {cost}; under 2.5 GB: {verdict(cost.gigabytes < 2.5)}")


def answers(now, before, only):
    write_human(now.folder)
    for side in (now, before):
        side.cost(Command("analyze", data(BIOPLEX), **inputs_for(BIOPLEX), run="all"), "BioPlex")
        side.copy("BioPlex", "listed")
        side.cost(Command("hits", "up.txt"), "listed")
    now.copy("listed", "crowded")
    now.in_python([Command("cluster", "leiden", seed=seed) for seed in range(1, 21)], "crowded")
    for what, command in {
        "list": Command("contents"),
        "clusters": Command("clusters", run="all"),
        "predict --protein": Command("predict", run="all", proteins="ZMYND19"),
        "a second hits": Command("hits", "down.txt"),
        "report": Command("report", output="report.html", runs="all"),
        "workbook": Command("export", output="workbook.xlsx", run="all"),
    }.items():
        is_file = "output" in command.options
        db, turns = ("BioPlex", 1) if is_file else ("listed", 3)
        ours, theirs = now.seconds(command, db), before.seconds(command, db, turns)
        compare(what, ours, theirs, target=2.5)
        if not is_file:
            print(f"  among twenty other runs {now.seconds(command, 'crowded'):.2f} s")
    one = now.seconds(Command("hits", "list0.txt"), "BioPlex")
    many = now.seconds(Command("hits", *(f"list{i}.txt" for i in range(100))), "BioPlex", 1)
    print(
        f"One list {one:.2f} s, and 100 {many:.1f} s; within ten times: {verdict(many <= 10 * one)}"
    )


def _every_command(network, other, complexes, protein):
    """In an order in which each has new work to do."""
    inputs, run, dataset = inputs_for(network), {"run": "all"}, {"dataset": "first"}
    return [
        Command("load", "network", data(network)),
        Command("prepare", networks=data(network), **inputs, name="first"),
        Command("cluster", **dataset, run="all"),
        Command("analyze", data(network), **inputs, **run),
        Command("contents"),
        Command("sql", "SELECT 1"),
        Command("show", protein),
        Command("clusters", **run),
        Command("summary", runs="all"),
        Command("enrich", **run),
        Command("predict", **run, proteins=protein),
        Command("predict", **run, partners=True),
        Command("report", output="report.html", runs="all"),
        Command("export", output="workbook.xlsx", **run),
        Command("figure", "map", output="map.svg", **run),
        Command("evaluate", **run, methods="hypergeometric"),
        Command("compare", runs="all", complexes=data(complexes)),
        Command("load", "table", "values.csv"),
        Command("score", "values", "stat", **run),
        Command("hits", "up.txt"),
        Command("active", "values", "stat", permutations=99),
        Command("cluster", algorithm="girvan-newman", remove_edges=10, run="cut"),
        Command("cuts", run="cut", at="5,10"),
        Command("perturb", **run, seed_only=True, replicates=2),
        Command("grid", graphs="simple", algorithms="louvain", folds=2),
        Command("planted", algorithms="louvain", replicates=1),
        Command("prepare", networks=data(other), **inputs, name="second"),
        Command("diff", "first", "second", **run),
        Command("prepare", networks=data(HIPPO), **inputs_for(BIOPLEX), name="screen"),
        Command("baits", dataset="screen", complexes=data(CORUM)),
        Command("load", "network", data(ADNP), controls="ctrl"),
        Command("drop", "cut"),
        Command("demo"),
    ]


def commands(now, before, only):
    """Python's times are those of one session, so they leave out its start."""
    for name, (write, *files) in {
        "Collins": (write_yeast, COLLINS, KROGAN, CYC, "RPN1"),
        "HCT116": (write_human, HCT116, BIOPLEX, CORUM, "TP53"),
    }.items():
        if only not in name:
            continue
        write(now.folder)
        every, columns = _every_command(*files), []
        for side in (now, before):
            for db in ("words", "calls"):
                side.copy("none", db)
            columns += [side.in_words(every, "words"), side.in_python(every, "calls")]
        print(f"| {name} | Command line | The release | Ratio | Python | The release | Ratio |")
        for command, words, calls, old_words, old_calls in zip(every, *columns, strict=True):
            pairs = (words, old_words), (calls, old_calls)
            cells = (f"{ours:.2f} | {theirs:.2f} | {theirs / ours:.1f}" for ours, theirs in pairs)
            print(f"| {command.words()[0]}", *cells, "", sep=" | ")


def warm_up(side):
    """Compile the loops, and load the releases of GO."""
    write_yeast(side.folder)
    side.copy("none", "turn")
    side.in_python(_every_command(KROGAN, COLLINS, CYC, "RPN1"), "turn")


def main(folder, parts, only):
    now, before = Side("now", None, folder), Side("before", folder / "released", folder)
    if not before.code.exists():
        released(before.code)
    if not (folder / "is-warm").exists():
        warm_up(before)
        warm_up(now)
        (folder / "is-warm").touch()
    for part in (peers, analyze, answers, commands):
        if part.__name__ in parts or not parts:
            part(now, before, only)


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--only", default="")
    parser.add_argument("--keep", type=Path)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main((asked.keep or Path(scratch)).resolve(), asked.parts, asked.only)
