"""A simulated pull-down experiment, whose true partners are known."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit


@dataclass
class Experiment:
    table: pd.DataFrame  # proteins × samples
    partners: dict[str, set[str]]

    @classmethod
    def random(
        cls, baits=("P1", "P2"), replicates=3, controls=4, counts=False, size=400, each=12, seed=1
    ):
        """Each bait is a protein of the table, and has `each` partners, 16 to 128 times raised."""
        random = np.random.default_rng(seed)
        names = np.array([f"P{i}" for i in range(size)])
        usual = pd.Series(random.normal(0, 2, size), names)
        spread = np.sqrt(0.6 / random.chisquare(6, size))
        partners, columns = {}, {}
        for bait in (*baits, "GFP"):
            level, gene = usual.copy(), bait.split("_")[0]
            if bait != "GFP" and each:
                partners[bait] = set(random.choice(names[20:], each, replace=False).tolist())
                own = sorted(partners[bait])
                level[own] = level[own].clip(lower=0) + random.uniform(4, 7, each)
                level[gene] = 9
            for i in range(1, 1 + (controls if bait == "GFP" else replicates)):
                own = level + random.normal(0, 0.3) + random.normal(0, spread)
                is_seen = random.random(size) < expit(1.5 * (own + 1))
                measured = is_seen * np.round(2 ** (own + 20), 1)
                columns[f"{bait}_{i}"] = random.poisson(2**own) if counts else measured
        return cls(pd.DataFrame(columns, pd.Index(names, name="protein")), partners)

    def text(self):
        return self.table.to_csv(sep="\t", lineterminator="\n")

    def labels(self):
        return {sample: sample.rpartition("_")[0] for sample in self.table}

    def long(self):
        rows = self.table.stack().rename_axis(["prey", "sample"]).rename("amount").reset_index()
        return rows.assign(bait=rows["sample"].str.rpartition("_")[0])


def hits(lab, network=None):
    query = """SELECT name_a, list(name_b) FROM evidence
               WHERE fdr <= 0.05 AND name_a <> name_b AND network = coalesce($own, network)
               GROUP BY ALL"""
    return {bait: set(prey) for bait, prey in lab.rows(query, own=network)}
