"""A made-up study that is large enough for a back-test, with dated annotations and further sources.

Modules show in the network, and families only in the sources. Each has three terms.
"""

import random
from dataclasses import dataclass, replace
from itertools import combinations

import ppidb
from tests.lab import gaf, gaf_row, obo, tsv

N, MODULE, FAMILIES, CUT = 600, 10, 40, 60
ROOTS = {"biological_process": "GO:0000001", "cellular_component": "GO:0000002"}
PROCESS, COMPONENT = ROOTS.values()
PROTEINS = [f"P{i:03d}" for i in range(N)]
LAST_KEPT = 100  # of the references 1 to 200, the newer half is withdrawn


def terms_of(group, first):
    """A parent, and its two children."""
    return [f"GO:{first + 3 * group + k:07d}" for k in range(3)]


@dataclass(frozen=True)
class Study:
    edges: list
    family: dict
    parents: dict
    rows: list  # protein, term, PubMed id

    @classmethod
    def random(cls):
        rng = random.Random(1)
        edges = [
            (a, b)
            for (i, a), (j, b) in combinations(enumerate(PROTEINS), 2)
            if rng.random() < (0.5 if i // MODULE == j // MODULE else 0.002)
        ]
        family = {p: i % FAMILIES for i, p in enumerate(rng.sample(PROTEINS, N))}
        parents, rows = {}, []
        for i, protein in enumerate(PROTEINS):
            own = {COMPONENT: terms_of(i // MODULE, 1000), PROCESS: terms_of(family[protein], 2000)}
            for root, (parent, *children) in own.items():
                parents |= {parent: root} | dict.fromkeys(children, parent)
                rows += [
                    (protein, term, rng.randint(1, 200))
                    for term in children
                    if i % 7 and rng.random() < 0.7
                ]
        return cls(edges, family, parents, rows)

    def earlier(self):
        return replace(self, rows=[row for row in self.rows if row[2] <= LAST_KEPT])

    def terms(self):
        """Each protein's informative terms. Only the roots exceed the cut."""
        carried = {protein: set() for protein in PROTEINS}
        for protein, term, _ in self.rows:
            carried[protein] |= {term, self.parents[term]} - {PROCESS, COMPONENT}
        return carried

    def aspect(self, term):
        while term in self.parents:
            term = self.parents[term]
        return next(aspect for aspect, root in ROOTS.items() if root == term)

    def annotations(self):
        dated = [gaf_row(p, term, reference=f"PMID:{pmid}") for p, term, pmid in self.rows]
        return gaf(dated + [(protein, PROCESS, "", "ND") for protein in PROTEINS])

    def files(self, lab):
        stanzas = {root: f"namespace: {aspect}" for aspect, root in ROOTS.items()} | {
            term: f"namespace: {self.aspect(term)}\nis_a: {parent}"
            for term, parent in self.parents.items()
        }
        return {
            "networks": lab.write("study.tsv", tsv([*self.edges, ("P001", "STRAY")])),
            "ontology": lab.write("study.obo", obo(stanzas)),
            "annotations": lab.write("study.gaf", self.annotations()),
        }

    def prepare(self, lab, name="study", **more):
        """The dataset, and a run of the same name."""
        ppidb.prepare(lab.db, **self.files(lab), term_cut=CUT, name=name, **more)
        return ppidb.cluster(lab.db, "louvain", dataset=name, run=name)

    def pairs(self):
        related = (p for p in combinations(PROTEINS, 2) if self.family[p[0]] == self.family[p[1]])
        return [(a, b, 50 + i % 400) for i, (a, b) in enumerate(related)]

    def domains(self):
        return [(protein, f"PF{self.family[protein]:05d}") for protein in PROTEINS]

    def profiles(self):
        rng = random.Random(2)
        centres = [[rng.gauss(0, 1) for _ in range(12)] for _ in range(FAMILIES)]
        return [
            (protein, *(round(x + rng.gauss(0, 0.4), 3) for x in centres[self.family[protein]]))
            for protein in PROTEINS
        ]

    def sources(self, lab):
        """One of each shape."""
        header = ("gene", *(f"t{i}" for i in range(12)))
        return [
            lab.write("pairs.tsv", tsv(self.pairs())),
            lab.write("domains.tsv", tsv([("gene", "pfam"), *self.domains()])),
            lab.write("profiles.tsv", tsv([header, *self.profiles()])),
        ]
