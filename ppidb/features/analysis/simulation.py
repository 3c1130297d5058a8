"""Files for the demo: a simulated screen with planted modules. Nothing in them is real."""

from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

THEMES = {
    "gene expression": (
        "splicing",
        "transcription",
        "RNA export",
        "ribosome assembly",
        "RNA decay",
        "translation initiation",
    ),
    "genome upkeep": (
        "DNA repair",
        "replication",
        "chromatin remodelling",
        "chromosome cohesion",
        "telomere capping",
        "spindle attachment",
    ),
    "transport": (
        "vesicle coating",
        "nuclear import",
        "membrane fusion",
        "proton pumping",
        "endosome sorting",
        "protein secretion",
    ),
    "metabolism": (
        "respiration",
        "glycolysis",
        "lipid synthesis",
        "ATP synthesis",
        "cell wall synthesis",
        "vitamin synthesis",
    ),
    "regulation": (
        "proteolysis",
        "kinase signalling",
        "protein folding",
        "autophagy",
        "actin nucleation",
        "cell cycle exit",
    ),
}
N_LONERS = 60
FOUND_WITHIN = 0.55  # chance that the screen finds a pair within a module
NOISE = 0.25  # false edges for each true one
UNKNOWN = 0.15  # share of proteins without annotations


@dataclass(frozen=True)
class Files:
    network: Path
    ontology: Path
    annotations: Path
    complexes: Path
    expression: Path


def simulate(folder: Path, seed: int) -> Files:
    rng = np.random.default_rng(seed)
    stanzas: list[str] = []

    def term(name: str, aspect: str, parent: str | None = None) -> str:
        identifier = f"SIM:{len(stanzas) + 1:07d}"
        is_a = f"is_a: {parent}\n" if parent else ""
        stanzas.append(f"[Term]\nid: {identifier}\nname: {name}\nnamespace: {aspect}\n{is_a}")
        return identifier

    process, component = "biological_process", "cellular_component"
    roots = term(process, process), term(component, component)
    modules: dict[str, list[str]] = {}
    terms: dict[str, list[tuple[str, str]]] = {}
    for theme, jobs in THEMES.items():
        broad = term(f"simulated {theme}", process, roots[0])
        for job in jobs:
            does = term(f"simulated {job}", process, broad)
            terms[job] = [(does, "P"), (term(f"simulated {job} complex", component, roots[1]), "C")]
            first = sum(map(len, modules.values())) + 1
            modules[job] = [f"SIM{i:03d}" for i in range(first, first + int(rng.integers(5, 22)))]
    home = {protein: job for job, members in modules.items() for protein in members}
    proteins = [*home, *(f"SIM{len(home) + i:03d}" for i in range(1, N_LONERS + 1))]

    edges = {
        pair: rng.beta(6, 2)
        for members in modules.values()
        for pair in combinations(members, 2)
        if rng.random() < FOUND_WITHIN
    }
    for _ in range(int(NOISE * len(edges))):
        a, b = sorted(rng.choice(proteins, 2, replace=False))
        edges.setdefault((a, b), rng.beta(2, 3))

    gaf = ["!gaf-version: 2.2"]
    for protein in proteins:
        given = [entry for entry in terms.get(home.get(protein, ""), []) if rng.random() < 0.8]
        if protein not in home or rng.random() < 0.3:
            given.append(terms[rng.choice(list(terms))][0])
        evidence = "IDA"
        if rng.random() < UNKNOWN or not given:
            given, evidence = [(roots[0], "P")], "ND"
        gaf += [
            f"SIM\t{protein}\t{protein}\t\t{identifier}\tSIM:0\t{evidence}\t\t{aspect}\t\t\tprotein\ttaxon:32644\t20000101\tSIM\t\t"
            for identifier, aspect in dict.fromkeys(given)
        ]

    response = {"respiration": 2.0, "ribosome assembly": -1.5, "protein folding": 1.0}
    contents = {
        "simulated_network.tsv": [
            "protein_a\tprotein_b\tscore",
            *(f"{a}\t{b}\t{max(w, 0.01):.2f}" for (a, b), w in edges.items()),
        ],
        "simulated_ontology.obo": ["format-version: 1.2\ndata-version: simulated\n", *stanzas],
        "simulated_annotations.gaf": gaf,
        "simulated_complexes.tsv": [
            "protein\tcomplex",
            *(
                f"{p}\tsimulated {job} complex"
                for job in list(modules)[::2]
                for p in modules[job]
                if rng.random() < 0.9
            ),
        ],
        "simulated_expression.csv": [
            "gene,log2_change",
            *(f"{p},{rng.normal(response.get(home.get(p, ''), 0), 0.6):.3f}" for p in proteins),
        ],
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in contents.items():
        (folder / name).write_text("\n".join(lines) + "\n", "utf-8")
    return Files(*(folder / name for name in contents))
