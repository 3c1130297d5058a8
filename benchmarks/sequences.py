"""What sequences add, beside DiamondScore: a term's share of the bit scores of a protein's hits.

    python benchmarks/sequences.py [prediction] [later] [transfer] [fungus]

prediction  hidden proteins of BioPlex, with and without --sequences
later       the experimental annotations that its proteins gained from 2019 to 2026
transfer    organisms treated as unknown: accuracy, rates, and the interactions that are carried
fungus      time and memory for Chaetomium

The searches take a quarter of an hour with DIAMOND. $PPIDB_REFERENCES names a file to keep them in.
"""

import logging
import os
import sys
import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
from common import BIOGRID, BIOPLEX, HUMAN_BIOGRID, HUMAN_GAF, HUMAN_GO, data, measured, verdict
from prediction import aupr, diffusion, normalised
from scipy.linalg import inv
from scipy.sparse import csr_array

import ppidb
from ppidb.features.datasets.arrays import incidence, positions
from ppidb.features.prediction.folds import TRIAL
from ppidb.features.prediction.training import Training
from ppidb.store.opening import open_to_read

# Each one's sequences, annotations and network.
ORGANISMS = {
    "yeast": ("yeast_UP000002311.fasta.gz", "yeast/annotations/goa_yeast_2020-03.gaf.gz", BIOGRID),
    "pombe": (
        "pombe_peptide_2025-09.fa.gz",
        "sequences/pombe_2018-10_derived.gaf.gz",
        "sequences/pombe_physical_derived.tsv.gz",
    ),
    "human": ("human_swissprot2014_derived.fasta.gz", HUMAN_GAF, HUMAN_BIOGRID),
    **{
        name: (
            f"{name}_swissprot2014_derived.fasta.gz",
            f"sequences/{name}_goa_2019-01.gaf.gz",
            None,
        )
        for name in ("worm", "arabidopsis")
    },
}
CODES = "experimental,high-throughput"
CLOSE = 0.5  # bits for each residue, which is about 35% identity throughout
scratch = tempfile.TemporaryDirectory()
DB = Path(os.environ.get("PPIDB_REFERENCES") or Path(scratch.name) / "references.duckdb")


def fasta(name):
    return data(f"sequences/{ORGANISMS[name][0]}")


def prepared(name, organism, network=None, **options):
    return ppidb.prepare(
        DB, [data(network)] if network else [], no_network=not network, ontology=data(HUMAN_GO),
        annotations=data(ORGANISMS[organism][1]), name=name, **options,
    )  # fmt: skip


def bioplex_runs():
    for name, more in (("alone", {}), ("sequences", {"sequences": fasta("human")})):
        prepared(f"bioplex-{name}", "human", BIOPLEX, evidence_codes=CODES, **more)
        yield ppidb.cluster(DB, "louvain", dataset=f"bioplex-{name}", run=f"run-{name}")


def prediction():
    """On the first three of ten folds."""
    runs, dataset = list(bioplex_runs()), "bioplex-sequences"
    for run in runs:
        print(run, ppidb.evaluate(DB, run, methods="calibrated")["overall"]["aupr"].tolist())
    with open_to_read(DB) as con:
        training = Training(con, dataset, "calibrated")
        arrays, proteins = training.data, training.data.proteins
        folds = list(TRIAL.tried(con, dataset).deal(con, dataset).values())[:3]
        hidden, scores = np.concatenate(folds), {}
        for run in runs:
            own = con.arrays(
                """SELECT protein, term, score FROM heldout_prediction
                   WHERE run = $run AND method = 'calibrated'""",
                run=run,
            )
            cells = positions(proteins, own["protein"]), positions(arrays.terms, own["term"])
            scores[run] = csr_array((own["score"], cells), arrays.carriers.shape)[hidden].toarray()
        hits = con.arrays(
            """SELECT a.protein AS a, b.protein AS b, max(bits) AS bits
               FROM (FROM dataset_sequence WHERE dataset = $dataset AND protein NOTNULL) a
               JOIN homologue ON query = a.input AND target = query AND query_position = a.position
               JOIN (FROM dataset_sequence WHERE dataset = $dataset AND protein NOTNULL) b
                   ON target_position = b.position
               WHERE a.protein <> b.protein GROUP BY ALL""",
            dataset=dataset,
        )
        close = con.column(
            """SELECT unnest([protein_a, protein_b]) FROM homologue_pairs($dataset)
               WHERE weight >= $close""",
            dataset=dataset,
            close=CLOSE,
        )
    ends = positions(proteins, hits["a"]), positions(proteins, hits["b"])
    bits = csr_array((hits["bits"], ends), (len(proteins),) * 2)
    matrix = -normalised(arrays.network.adjacency()).astype(np.float32).toarray()
    matrix[np.diag_indices_from(matrix)] += 2
    kernel, votes, spread = inv(matrix, overwrite_a=True), [], []
    for fold in folds:
        visible = arrays.terms_visible(fold)
        votes.append(diamond_score(bits[fold], visible))
        spread.append(diffusion(kernel, arrays, fold))
    scores["DiamondScore"], scores["diffusion"] = np.vstack(votes), np.vstack(spread)
    truth = arrays.carriers[hidden].toarray() > 0
    mixes = [scores["DiamondScore"] + w * scores["diffusion"] for w in (0.5, 1, 2, 4, 8, 16)]
    scores["combined"] = max(mixes, key=lambda own: aupr(own, truth))
    for title, rows in (
        ("All", np.ones(len(hidden), bool)),
        ("No close paralogue", ~np.isin(proteins[hidden], close)),
    ):
        found = {name: aupr(own[rows], truth[rows]) for name, own in scores.items()}
        gains = [found[runs[1]] / found[other] for other in (runs[0], "combined")]
        print(f"{title} ({rows.sum():,}):", *(f"{name} {v:.3f};" for name, v in found.items()))
        met = f": {verdict(gains[0] >= 1.7 and gains[1] >= 1.1)}" * bool(rows.all())
        print(f"  {gains[0]:.2f} and {gains[1]:.2f} times{met}")


def later():
    newer = data("human/human_gene2go_2026-03-18_derived.gaf.gz")
    for run in bioplex_runs():
        found = ppidb.evaluate(DB, run, methods="calibrated,prior", against=newer)["overall"]
        print(run, dict(zip(found["method"], found["aupr"].round(4), strict=True)))


def diamond_score(bits, terms):
    voting = bits @ (terms.sum(axis=1) > 0)
    return (bits @ terms).toarray() / np.maximum(voting, 1e-9)[:, None]


def known_terms(con, name):
    """By the names of its FASTA file, without protein binding."""
    return con.arrays(
        """SELECT name, term FROM (FROM dataset_sequence WHERE dataset = $dataset)
           JOIN sequence USING (input, position) JOIN protein_term USING (dataset, protein)
           WHERE term <> 'GO:0005515'""",
        dataset=f"{name}-truth",
    )


def genes_of(con, name):
    query = "SELECT name FROM sequence WHERE input = $input ORDER BY position"
    return con.arrays(query, input=fasta(name).name)["name"]


def peer(con, name, terms):
    bits, carried = [], []
    for other in ORGANISMS.keys() - {name}:
        known, genes = pd.DataFrame(known_terms(con, other)), genes_of(con, other)
        every = np.union1d(terms, known["term"].unique())
        carried.append(incidence(genes, every, known.to_dict("series")))
        hits = con.arrays(
            "FROM homologue WHERE query = $own AND target = $other",
            own=fasta(name).name,
            other=fasta(other).name,
        )
        cells = hits["query_position"], hits["target_position"]
        own = csr_array((hits["bits"], cells), (len(genes_of(con, name)), len(genes)))
        bits.append(own @ (carried[-1].sum(axis=1) > 0))
        carried[-1] = own @ carried[-1][:, positions(every, terms)]
    return sum(carried).toarray() / np.maximum(sum(bits), 1e-9)[:, None]


def judge(name, dataset, least):
    """The truth is its experimental terms that 5 to 300 proteins carry."""
    with open_to_read(DB) as con:
        known, genes = pd.DataFrame(known_terms(con, name)), genes_of(con, name)
        sizes = known["term"].value_counts()
        terms = np.sort(sizes.index[sizes.between(5, 300)].to_numpy(object))
        rows = con.execute(
            """SELECT product AS name, term, score, share_right, rank FROM transferred_term
               WHERE dataset = $dataset""",
            dataset=dataset,
        ).df()
        theirs = peer(con, name, terms)
    truth = (
        incidence(genes, terms, known[known["term"].isin(terms)].to_dict("series")).toarray() > 0
    )
    rows["right"] = rows.merge(known.assign(x=1), how="left")["x"].notna().to_numpy()
    own, tested = rows[rows["term"].isin(terms)], truth.any(axis=1)
    cells = positions(genes, own["name"]), positions(terms, own["term"])
    ours = csr_array((own["score"], cells), truth.shape).toarray()
    a, b = (aupr(scores[tested], truth[tested]) for scores in (ours, theirs))
    print(f"{dataset}: {a:.3f} against {b:.3f}, or {a / b:.2f} times: {verdict(a >= least * b)}")
    rated = rows.dropna(subset="rank")["share_right"].notna().mean()
    print(f"  {rated:.0%} of the listed rows have a rate")
    studied = rows[rows["name"].isin(known["name"])].dropna(subset="share_right")
    for title, part in (("all", studied), ("listed", studied.dropna(subset="rank"))):
        bands = part.groupby(part["share_right"] // 0.1)
        gaps = (bands["share_right"].mean() - bands["right"].mean())[bands.size() >= 50]
        print(
            f"  Rates of {title} rows: {part['share_right'].mean():.3f} stated, "
            f"{part['right'].mean():.3f} confirmed; at most {gaps.max():+.3f} in a band: "
            f"{verdict(gaps.max() <= 0.1)}"
        )


def carried_into_pombe():
    pairs = ppidb.sql(
        DB,
        """SELECT protein_a, protein_b FROM interaction WHERE dataset = 'pombe-alone'
           ORDER BY weight DESC, md5(protein_a || protein_b) LIMIT 5000""",
    )
    known = ppidb.sql(DB, "SELECT protein_a, protein_b FROM interaction WHERE dataset = 'pombe'")
    right = set(map(frozenset, known.to_numpy()))
    complexes = pd.read_csv(data("sequences/pombe_complexes_2025-09.tsv.gz"), sep="\t")
    for _, members in complexes.groupby(complexes.columns[0])["systematic_id"]:
        right.update(map(frozenset, combinations(set(members), 2)))
    share = np.mean([frozenset(pair) in right for pair in pairs.to_numpy()])
    print(f"Of the best {len(pairs):,} carried pairs, {share:.1%}: {verdict(share >= 0.35)}")


def references():
    for name, (_, _, network) in ORGANISMS.items():
        prepared(name, name, network, sequences=fasta(name))


def transfer():
    references()
    for name in ORGANISMS:
        prepared(f"{name}-truth", name, sequences=fasta(name), evidence_codes=CODES)
    for name in ("pombe", "yeast", "arabidopsis", "worm"):
        others = sorted(ORGANISMS.keys() - {name})
        judge(name, ppidb.transfer(DB, fasta(name), others, name=f"{name}-alone"), 1)
        if network := ORGANISMS[name][2]:
            names = data(ORGANISMS[name][1])  # for its synonyms alone
            own = ppidb.transfer(
                DB, fasta(name), others, networks=data(network), aliases=names, name=f"{name}-own"
            )
            judge(name, own, 1.25)
    carried_into_pombe()


def fungus():
    """The second time, the searches are done, and all the time is ppidb's own."""
    references()
    given = data("sequences/chaetomium_UP000008066.fasta.gz")
    command = [
        "-m",
        "ppidb",
        "--db",
        DB,
        "transfer",
        given,
        *(f"--from={name}" for name in ORGANISMS),
    ]
    command += ["--report", Path(scratch.name) / "fungus.html"]
    print("With the searches:", measured(*command))
    ppidb.drop(DB, "chaetomium_UP000008066.transferred", cascade=True)
    ppidb.drop(DB, "chaetomium_UP000008066.carried", cascade=True)
    cost = measured(*command)
    print(f"Without: {cost}: {verdict(cost.seconds < 60 and cost.gigabytes < 4)}")


if __name__ == "__main__":
    logging.disable()
    sys.stdout.reconfigure(line_buffering=True)
    for part in (prediction, later, transfer, fungus):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
