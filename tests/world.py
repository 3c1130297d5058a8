"""A small random study, held as plain sets, from which tests work out what the SQL should give."""

import random
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import networkx as nx

import ppidb
from tests.lab import gaf, obo, tsv

CUT = 25
ASPECTS = ("biological_process", "molecular_function")


@dataclass
class World:
    network: nx.Graph
    ontology: nx.DiGraph  # from child to parent
    direct: dict  # each protein's own annotations

    @classmethod
    def random(cls, seed, n=60):
        rng = random.Random(seed)
        proteins = [f"P{i:02d}" for i in range(n)]
        network = nx.Graph()
        for (i, a), (j, b) in combinations(enumerate(proteins), 2):
            if rng.random() < (0.5 if i // 8 == j // 8 else 0.025):
                network.add_edge(a, b, weight=rng.randint(20, 100) / 100)
        network.add_edge("X1", "X2", weight=0.5)
        ontology = nx.DiGraph()
        terms = [f"GO:{i:07d}" for i in range(30)]
        for i, term in enumerate(terms):
            ontology.add_node(term, aspect=ASPECTS[i % 2])
            above = terms[i % 2 : i : 2][:6]
            ontology.add_edges_from(
                (term, parent)
                for parent in rng.sample(above, min(len(above), rng.choice([1, 1, 2])))
            )
        direct = {
            protein: {
                term for term in (terms[12 + i // 8], terms[21 + i // 8]) if rng.random() < 0.7
            }
            | set(rng.sample(terms, rng.randint(0, 2)))
            for i, protein in enumerate(proteins)
            if protein in network and rng.random() < 0.85
        }
        return cls(network, ontology, direct)

    def annotations(self):
        """Every protein has a row, so that matching does not depend on the annotations."""
        known = [
            (protein, term) for protein, terms in self.direct.items() for term in sorted(terms)
        ]
        return gaf(known + [(protein, "GO:0000000", "", "ND") for protein in self.network])

    def files(self, lab):
        stanzas = {
            term: f"namespace: {aspect}\n"
            + "".join(f"is_a: {parent}\n" for parent in self.ontology[term])
            for term, aspect in self.ontology.nodes(data="aspect")
        }
        return {
            "networks": lab.write("network.tsv", tsv(self.network.edges(data="weight"))),
            "ontology": lab.write("go.obo", obo(stanzas)),
            "annotations": lab.write("known.gaf", self.annotations()),
        }

    def prepare(self, lab, cut=CUT):
        return ppidb.prepare(
            lab.db, **self.files(lab), filters=ppidb.Filters(term_cut=cut), name="d"
        )

    @cached_property
    def closed(self):
        return {
            protein: {
                up
                for term in self.direct.get(protein, ())
                for up in nx.descendants(self.ontology, term) | {term}
            }
            for protein in self.network
        }

    @cached_property
    def carriers(self):
        terms = set().union(*self.closed.values())
        return {
            term: {protein for protein, own in self.closed.items() if term in own} for term in terms
        }

    @cached_property
    def vocabulary(self):
        return sorted(term for term, carriers in self.carriers.items() if len(carriers) <= CUT)

    @cached_property
    def truth(self):
        """The informative terms of each protein that has any."""
        known = {protein: terms & set(self.vocabulary) for protein, terms in self.closed.items()}
        return {protein: terms for protein, terms in known.items() if terms}

    def scores(self, method, protein, clusters, hidden=()):
        """One protein's scores above zero, straight from the definitions."""
        from scipy.stats import hypergeom

        visible = set(self.truth) - {protein} - set(hidden)
        voters = visible & {
            "prior": visible,
            "neighbours": set(self.network[protein]),
        }.get(method, set().union(*(members for members in clusters if protein in members)))
        scores = {}
        for term in self.vocabulary:
            x, c, t, n = (
                len(self.carriers[term] & voters),
                len(voters),
                len(self.carriers[term] & visible),
                len(visible),
            )
            if x and method == "hypergeometric":
                scores[term] = -hypergeom.logsf(x - 1, n, t, c)
            elif x and method == "chi-square":
                scores[term] = (x - t * c / n) ** 2 / (t * c / n) if x * n > t * c else 0
            elif x:
                scores[term] = x / (c + 1)
        highest = (
            max(scores.values(), default=0) if method in ("hypergeometric", "chi-square") else 1
        )
        return {term: score / highest for term, score in scores.items() if score > 1e-15}
