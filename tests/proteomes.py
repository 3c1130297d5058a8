"""Simulated organisms that descend from one ancestor, whose families and modules are known."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

import ppidb
from tests.lab import gaf, gaf_row, obo, tsv

ACIDS = np.array(list("ACDEFGHIKLMNPQRSTVWY"))
N_FAMILIES, MODULE = 150, 5
ANCESTOR = np.random.default_rng(0).choice(ACIDS, (N_FAMILIES, 90))
ROOT, MIDDLE, ANIMAL = "GO:0008150", "GO:0000002", "GO:0000003"


def term_of(family):
    return f"GO:{1000 + family // MODULE:07d}"


ONTOLOGY = obo(
    {ROOT: "", MIDDLE: f"is_a: {ROOT}", ANIMAL: f"is_a: {ROOT}", "GO:0005515": f"is_a: {ROOT}"}
    | {term_of(family): f"is_a: {MIDDLE}" for family in range(N_FAMILIES)}
)


def mutated(sequences, share, seed):
    random = np.random.default_rng(seed)
    is_changed = random.random(sequences.shape) < share
    return np.where(is_changed, random.choice(ACIDS, sequences.shape), sequences)


@dataclass
class Organism:
    name: str
    sequences: np.ndarray

    @classmethod
    def evolved(cls, name, share, start=ANCESTOR, orphans=()):
        """Its `orphans` are like nothing else."""
        seed = list(name.encode())
        sequences = mutated(start, share, seed)
        sequences[list(orphans)] = mutated(start, 1, seed)[list(orphans)]
        return cls(name, sequences)

    def gene(self, family):
        return f"{self.name}{family:03d}"

    def fasta(self):
        return "".join(f">{self.gene(i)}\n{''.join(own)}\n" for i, own in enumerate(self.sequences))

    def pairs(self, modules=range(N_FAMILIES // MODULE)):
        members = (range(MODULE * i, MODULE * (i + 1)) for i in modules)
        return [(self.gene(a), self.gene(b)) for own in members for a, b in combinations(own, 2)]

    def annotations(self, more=()):
        rows = [gaf_row(self.gene(family), term_of(family)) for family in range(N_FAMILIES)]
        return gaf(rows + [gaf_row(self.gene(f), term, evidence=code) for f, term, code in more])

    def as_reference(self, lab, pairs=(), more=()):
        return ppidb.prepare(
            lab.db,
            [lab.write(f"{self.name}.tsv", tsv(pairs))] if pairs else [],
            no_network=not pairs,
            ontology=lab.write("families.obo", ONTOLOGY),
            annotations=lab.write(f"{self.name}.gaf", self.annotations(more)),
            sequences=lab.write(f"{self.name}.fasta", self.fasta()),
            name=self.name,
        )
