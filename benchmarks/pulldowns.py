"""ppidb's scoring of pull-downs, beside SAINTexpress, limma, CompPASS and the fold change.

    python benchmarks/pulldowns.py [ranking] [settings] [controls] [simulated] [programs] [scale]

ranking    average precision and hits in five studies, whose peers' scores come with the data
settings   each study under the settings that are best on the other four
controls   controls that are posed as a bait
simulated  the share of false hits among simulated counts and intensities
programs   one experiment through MaxQuant and through FragPipe
scale      time and memory for up to 1,000 samples of 8,000 proteins
"""

import logging
import sys
import tempfile
from dataclasses import replace
from functools import cache
from itertools import count, product
from pathlib import Path

import numpy as np
import pandas as pd
from common import data, measured, verdict
from scipy.special import expit
from scipy.stats import gmean, spearmanr

import ppidb
from ppidb.algorithms.pulldowns.levels import DEFAULTS, Settings
from ppidb.features.pulldowns.step import ScoredScreen
from ppidb.store.database import Store

STUDIES = ("tip49", "hippo", "crl5", "miniturbo", "yeast_rbp")
REFERENCES = ("same_complex", "in_biogrid")
PEERS = {"SAINTexpress": "saint", "limma": "limma_t", "Fold": "log2_fold", "WD": "comppass_wd"}
GRID = [
    Settings(*own, top, correlation)
    for own, top, correlation in product(
        product((2, 4, 8), (0.15, 0.3, 0.5)), (0.25, 0.5, 1), (0, 1, 2)
    )
]
PAIRS = """SELECT name_a AS label, name_b AS prey, score, fdr,
               (SELECT min(alias) FROM alias WHERE entity = name_b AND is_symbol) AS symbol
           FROM evidence WHERE NOT contaminant"""
scratch, numbers = tempfile.TemporaryDirectory(), count()


def new_file(suffix="duckdb"):
    return Path(scratch.name) / f"{next(numbers)}.{suffix}"


def scored(table, **options):
    ppidb.load(db := new_file(), "network", table, **options)
    pairs = ppidb.sql(db, PAIRS)
    db.unlink()
    return pairs


def study_file(study, name):
    return data(f"pulldowns/benchmark/{study}/{name}")


def table_of(study, name):
    return pd.read_csv(study_file(study, name), sep="\t", keep_default_na=False)


@cache
def peers_of(study):
    peers = table_of(study, "peers.tsv.gz")
    saint = peers.groupby(["saint_score", "saint_fold"]).ngroup()
    return peers.assign(saint=saint, known=peers[list(REFERENCES)].any(axis=1))


@cache
def pairs_of(study):
    own = scored(study_file(study, "quantities.tsv.gz"), design=study_file(study, "design.tsv"))
    return peers_of(study).merge(own, on=["label", "prey"], validate="1:1")


def average_precision(pairs, column, reference):
    """Over the baits that have a known partner. Pairs that tie come in together."""
    pairs = pairs[pairs.groupby("label")[reference].transform("any")]
    steps = pairs.groupby(column)[reference].agg(["sum", "size"]).iloc[::-1]
    return (steps["sum"].cumsum() / steps["size"].cumsum()) @ steps["sum"] / steps["sum"].sum()


def precisions(pairs, column):
    return [average_precision(pairs, column, reference) for reference in REFERENCES]


def ranking():
    columns = {"ppidb": "score"} | PEERS
    found = {n: [precisions(pairs_of(s), c) for s in STUDIES] for n, c in columns.items()}
    print("| Study |", " | ".join(columns), "|")
    for i, study in enumerate(STUDIES):
        print(
            f"| {study}", *("{:.3f} / {:.3f}".format(*own[i]) for own in found.values()), sep=" | "
        )
    ratios = {n: gmean(np.divide(own, found["SAINTexpress"]), None) for n, own in found.items()}
    ours = ratios.pop("ppidb")
    print(f"Over SAINTexpress: {ours:.3f};", ", ".join(f"{n} {r:.3f}" for n, r in ratios.items()))
    print("At least 1.15, and above every peer:", verdict(ours >= max(1.15, *ratios.values())))
    hits = pd.DataFrame(
        {
            study: {
                (name, what): (pairs["known"] if what == "known" else pairs[fdr].notna())[
                    pairs[fdr] <= 0.05
                ].sum()
                for name, fdr in (("ppidb", "fdr"), ("SAINTexpress", "saint_bfdr"))
                for what in ("hits", "known")
            }
            for study, pairs in zip(STUDIES, map(pairs_of, STUDIES), strict=True)
        }
    )
    hits["all"] = hits.sum(axis=1)
    (n, known), (saint_n, saint_known) = hits["all"].to_numpy().reshape(2, 2)
    print(hits, f"\nAs many known partners: {verdict(known >= saint_known)}")
    print(
        f"Their share is {known / n:.1%}, and SAINTexpress's {saint_known / saint_n:.1%}:",
        verdict(known / n >= 0.8 * saint_known / saint_n),
    )


def _over_the_grid(study):
    """The log of each setting's average precision over SAINTexpress's."""
    db = new_file()
    table = ppidb.load(db, "quantities", study_file(study, "quantities.tsv.gz"))
    design = ppidb.load(db, "design", study_file(study, "design.tsv"))
    with Store(db) as store, store.reading() as con:
        experiment = ScoredScreen(table, design, (), None).read(con)
    names, found = np.array(experiment.quantities.names), {}
    for own in GRID:
        unused = "quantile" if experiment.quantities.are_counts else "spectra"
        if (same := replace(own, **{unused: getattr(DEFAULTS, unused)})) not in found:
            scores = pd.concat(
                pd.DataFrame({"prey": names[bait.tested.prey], "score": bait.scores}).assign(
                    label=bait.samples[0].label
                )
                for bait in replace(experiment, settings=same).scored()
            )
            pairs = peers_of(study).merge(scores, on=["label", "prey"])
            ratios = np.divide(precisions(pairs, "score"), precisions(pairs, "saint"))
            found[same] = np.log(ratios).mean()
        yield found[same]


def settings():
    logs = np.array([list(_over_the_grid(study)) for study in STUDIES])
    held_out = []
    for i, study in enumerate(STUDIES):
        # Of settings that tie, as those for intensities do on counts, the first.
        best = np.delete(logs, i, axis=0).mean(axis=0).argmax()
        held_out.append(logs[i, best])
        print(f"{study}: {np.exp(logs[i, best]):.3f} times SAINTexpress's, with {GRID[best]}")
    ratio = np.exp(np.mean(held_out))
    print(f"Held out: {ratio:.3f}, {verdict(ratio >= 1.15)}")
    for name, own in (
        ("Best on all", logs.mean(axis=0).argmax()),
        ("Default", GRID.index(DEFAULTS)),
    ):
        print(f"{name}: {np.exp(logs[:, own].mean()):.3f}, with {GRID[own]}")


def _posed_hits(table, posed, controls):
    design = dict.fromkeys(posed, "posed") | dict.fromkeys(controls, "control")
    return (scored(table[list(design)], design=design, controls="control")["fdr"] <= 0.05).sum()


def controls():
    """Neighbouring controls are often of one kind, which the others then lack."""
    random, real, null = np.random.default_rng(1), [], []
    for study in STUDIES:
        table = table_of(study, "quantities.tsv.gz").set_index("protein")
        design = table_of(study, "design.tsv")
        sizes = design[~design["control"]].groupby("label").size()
        real += [(pairs_of(study)["fdr"] <= 0.05).sum() / len(sizes)] * len(sizes)
        found = {"at random": [], "neighbours": []}
        for _, own in design[design["control"]].groupby(design.get("batch", "label")):
            names = own["sample"].to_numpy()
            n = min(int(sizes.median()), len(names) // 2)
            orders = {"at random": random.permutation(names), "neighbours": names}
            for (how, order), start in product(orders.items(), range(0, len(names) - n + 1, n)):
                posed = order[start : start + n]
                found[how].append(_posed_hits(table, posed, np.setdiff1d(names, posed)))
        null += found["at random"]
        means = "; ".join(f"{how} {np.mean(own):.1f} ({len(own)})" for how, own in found.items())
        print(f"{study}: {real[-1]:.1f} hits for a real bait. For posed controls: {means}")
    share = np.mean(null) / np.mean(real)
    print(f"At random, {share:.1%} of a real bait's {np.mean(real):.1f}: {verdict(share <= 0.02)}")
    pooled = []
    for kind in ("APMS", "BioID"):
        file = data(f"pulldowns/native/controls/varjosalo_GFP_{kind}_counts.txt.gz")
        table = pd.read_csv(file, sep="\t", skiprows=[1], index_col=0).iloc[:, 2:]
        for n_controls in (3, 9, len(table.columns) - 3):
            orders = (random.permutation(table.columns) for _ in range(40))
            hits = np.array([_posed_hits(table, own[:3], own[3:][:n_controls]) for own in orders])
            pooled += list(hits)
            print(
                f"GFP {kind}, 3 against {n_controls}: {hits.mean():.2f} hits, any in "
                f"{(hits > 0).mean():.0%}"
            )
    share = np.mean(pooled) / np.mean(real)
    print(f"The GFP runs get {share:.1%} of a real bait's hits: {verdict(share <= 0.02)}")


def simulation(random, are_counts, n_baits, replicates, n_controls, n_proteins, share):
    """Log-normal background, with 3 to 64 times as much of a partner. Faint values go missing."""
    is_partner = random.random((n_proteins, n_baits)) < share
    effects = np.repeat(is_partner * random.uniform(1.5, 6, is_partner.shape), replicates, axis=1)
    levels = np.pad(effects, ((0, 0), (0, n_controls))) + random.normal(0, 2.2, (n_proteins, 1))
    spreads = np.sqrt(0.12 * 6 / random.chisquare(6, (n_proteins, 1)))
    levels += random.normal(0, 0.4, levels.shape[1]) + random.normal(0, spreads, levels.shape)
    is_seen = random.random(levels.shape) < 0.98 * expit(1.3 * (levels + 1))
    amounts = random.poisson(2**levels) if are_counts else is_seen * np.round(2 ** (levels + 20), 1)
    names = [f"bait{b}_{r}" for b, r in product(range(n_baits), range(replicates))]
    table = pd.DataFrame(amounts, columns=names + [f"GFP_{i}" for i in range(n_controls)])
    table.insert(0, "protein", [f"X{i}" for i in range(n_proteins)])
    return table, {(f"bait{b}", f"X{i}") for i, b in np.argwhere(is_partner)}


def simulated():
    random = np.random.default_rng(1)
    print("| Quantity | Replicates | Controls | False, of hits | Found | Noise gives any |")
    for are_counts, (n, m) in product((True, False), ((1, 2), (1, 6), (2, 2), (3, 3), (4, 12))):
        false, found = {0: [], 0.02: []}, []
        for share, _ in product(false, range(10)):
            table, truth = simulation(random, are_counts, 4, n, m, 2000, share)
            hits = scored(table, controls="GFP").query("fdr <= 0.05")
            right = hits.assign(
                right=[pair in truth for pair in zip(hits.label, hits.prey, strict=True)]
            )
            false[share].append((1 - right.groupby("label")["right"].mean()).sum() / 4)
            found += [right["right"].sum() / len(truth)] if truth else []
        cells = (f"{np.mean(own):.1%}" for own in (false[0.02], found, false[0]))
        print(f"| {'Counts' if are_counts else 'Intensities'} | {n} | {m}", *cells, sep=" | ")


def programs():
    def genes(table, design):
        files = (data(f"pulldowns/native/pgrmc1/{name}") for name in (table, design))
        pairs = scored(next(files), design=next(files), controls="MIAPACA")
        return pairs.groupby(["label", "symbol"]).agg({"score": "max", "fdr": "min"})

    other = genes("combined_protein.tsv.gz", "design_fragpipe.txt").add_suffix("_other")
    both = genes("proteinGroups.txt.gz", "design_maxquant.txt").join(other, how="outer")
    for label, own in both.groupby("label"):
        a, b = own["fdr"] <= 0.05, own["fdr_other"] <= 0.05
        best = [set(own[column].nlargest(25).index) for column in ("score", "score_other")]
        rho = spearmanr(own[a | b][["score", "score_other"]].dropna()).statistic
        print(
            f"{label}: {a.sum()} hits from MaxQuant, {b.sum()} from FragPipe, {(a & b).sum()} from "
            f"both; {len(best[0] & best[1])} of the best 25; their scores correlate by {rho:.2f}"
        )


def scale():
    random = np.random.default_rng(1)
    for are_counts, n in ((False, 250), (False, 500), (False, 1000), (True, 1000)):
        table, _ = simulation(random, are_counts, n * 24 // 100, 4, n // 25, 8000, 0.005)
        table.to_csv(file := new_file("tsv"), sep="\t", index=False)
        command = "-m", "ppidb", "--db", new_file(), "load", "network", file, "--controls", "GFP"
        cost = measured(*command)
        is_met = cost.seconds < 60 and cost.gigabytes < 2
        print(
            f"{n} samples of {'counts' if are_counts else 'intensities'}: {cost}, {verdict(is_met)}"
        )


if __name__ == "__main__":
    logging.disable()
    sys.stdout.reconfigure(line_buffering=True)
    for part in (ranking, settings, controls, simulated, programs, scale):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
