"""The methods paragraph: what was done to make a run, from what the database records of it."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ppidb.reports.citations import cited_in
from ppidb.reports.results import LIKELY, PER_PROTEIN, POSSIBLE, Results
from ppidb.version import VERSION

SIMULATED = "These data are simulated: the proteins, their modules and their terms are made up."
ALGORITHMS = {
    "infomap": "two-level Infomap (Rosvall and Bergstrom 2008)",
    "louvain": "the Louvain method (Blondel et al. 2008)",
    "timebgll": (
        "the Louvain method (Blondel et al. 2008) on stability at a Markov time (Trivodaliev et "
        "al. 2014)"
    ),
    "fastgreedy": "greedy modularity optimisation (Clauset et al. 2004)",
    "leiden": "the Leiden algorithm (Traag et al. 2019)",
    "edgecluster": "clustering of the line graph (Evans and Lambiotte 2009)",
    "girvan-newman": "removal of the edges of highest betweenness (Girvan and Newman 2002)",
    "mcl": "Markov clustering (van Dongen 2000)",
    "mcode": "MCODE (Bader and Hogue 2003)",
    "rnsc": "restricted neighbourhood search clustering (King et al. 2004)",
    "spc": "superparamagnetic clustering (Blatt et al. 1996)",
    "complexes": (
        "ppidb's complex detection, which keeps the dense sets that the Leiden algorithm (Traag "
        "et al. 2019) finds across resolutions"
    ),
}
GRAPHS = {
    "simple": "the unweighted network",
    "confidence": "the network, weighted by its own scores where it has any",
    "neighbourhood": (
        "the network with each edge weighted by its score (1 without one) times the squared "
        "Jaccard index of its two ends' closed neighbourhoods"
    ),
}
RULES = {
    "q": "a false discovery rate (Benjamini and Hochberg 1995) over all the run's tests",
    "q_cluster": "a false discovery rate (Benjamini and Hochberg 1995) within each cluster",
    "p_fwer": "a family-wise error rate",
    "p": "an uncorrected p",
}
PREDICTORS = {
    "calibrated": (
        "ppidb's calibrated model, which learns a term's probability from the annotations of "
        "nearby proteins and does not use the clusters"
    ),
    "frequency": (
        "the frequency of each term among a protein's cluster mates (Trivodaliev et al. 2014)"
    ),
}


@dataclass(frozen=True)
class Methods:
    paragraphs: list[str]
    files: list[str]
    references: list[str]

    def text(self) -> str:
        lists = {"Input files": self.files, "References": self.references}
        blocks = ["\n".join([title, *lines]) for title, lines in lists.items() if lines]
        return "\n\n".join(self.paragraphs + blocks) + "\n"


def describe(results: Results, also: Iterable[str] = ()) -> Methods:
    """The methods of a run. `also` are further sentences on the analysis."""
    parts = (
        [SIMULATED] * results.simulated,
        [*_network(results), *_annotations(results)],
        [*_clustering(results), *_enrichment(results), *_complexes(results), *also],
        [*_prediction(results), _software(results)],
    )
    paragraphs = [" ".join(sentences) for sentences in parts if sentences]
    return Methods(
        paragraphs, [_file(row) for row in results.inputs], cited_in("".join(paragraphs))
    )


def _listed(items: Iterable[str], joiner: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {joiner} {last}" if others else last


def _counted(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"


def _file(row: dict[str, Any]) -> str:
    options = json.loads(row["options"])
    details = [f"{row['kind']}, read as {row['format']}"]
    details += [f"release {row['release']}"] if row["release"] else []
    details += [f"{name} {json.dumps(value)}" for name, value in options.items()]
    return f"{row['file_name']} ({'; '.join(details)}), SHA-256 {row['checksum']}"


def _named(results: Results, *inputs: str) -> str:
    rows = {row["input"]: row for row in results.inputs}
    return _listed(
        row["file_name"] + (f" (release {row['release']})" if row["release"] else "")
        for row in (rows[name] for name in inputs)
    )


def _row_filters(results: Results, filters: dict[str, Any]) -> Iterator[str]:
    data = results.dataset
    for row in results.inputs:
        if row["input"] not in data["networks"] + data["evidence_networks"]:
            continue
        cut = filters["network_score"].get(row["input"])
        if cut is not None:
            yield f"a score of at least {cut:g} in {row['file_name']}"
        elif row["format"] == "string" and filters["min_score"] is None:
            yield f"a STRING score of at least 700 in {row['file_name']}"
        if row["format"] == "saint":
            yield f"a BFDR of at most {filters['max_fdr']:g} in {row['file_name']}"
    if filters["min_score"] is not None:
        where = "the other files" if filters["network_score"] else "files"
        yield f"a score of at least {filters['min_score']:g} in {where} that have scores"
    if filters["methods"]:
        yield f"detection by {_listed(filters['methods'], 'or')}, where a method is named"
    if filters["exclude_methods"]:
        yield f"a detection method other than {_listed(filters['exclude_methods'], 'or')}"
    if filters["min_evidence"] > 1:
        yield f"at least {filters['min_evidence']} distinct combinations of publication and method"
    if filters["min_publications"]:
        yield f"at least {filters['min_publications']} distinct publications"
    if data["taxon"] and results.records(
        "FROM evidence WHERE list_contains($sources, network) AND coalesce(taxon_a, taxon_b) "
        "NOTNULL LIMIT 1",
        sources=data["networks"] + data["evidence_networks"],
    ):
        yield f"both partners from NCBI taxon {data['taxon']}, where the organism is stated"


def _network(results: Results) -> Iterator[str]:
    data, filters = results.dataset, json.loads(results.dataset["filters"])
    yield f"Interactions were read from {_named(results, *data['networks'])}."
    if data["evidence_networks"]:
        yield (
            "Evidence, but no further pairs, came from "
            f"{_named(results, *data['evidence_networks'])}."
        )
    if filters["channels"]:
        yield f"STRING's scores were recomputed from the channels {_listed(filters['channels'])}."
    if required := list(_row_filters(results, filters)):
        yield f"An interaction needed {'; '.join(required)}."
    if filters["keep"]:
        yield f"Rows marked as {_listed(filters['keep'], 'or')} were kept."
    if filters["contaminants"]:
        yield f"The proteins listed in {_named(results, filters['contaminants'])} were removed."
    if filters["proteins"]:
        partners = " and their partners" if filters["neighbours"] else ""
        yield (
            f"Only the proteins listed in {_named(results, filters['proteins'])}{partners} were "
            "kept."
        )
    if dropped := results.records(
        "FROM dataset_exclusion WHERE dataset = $dataset AND subject = 'interaction rows' ORDER "
        "BY n DESC, reason"
    ):
        counts = (f"{row['n']:,} ({row['reason']})" for row in dropped)
        yield f"Rows left out: {_listed(counts)}."
    if data["aliases"]:
        yield f"Names were resolved with the help of {_named(results, *data['aliases'])}."
    yield (
        f"The network has {data['n_proteins']:,} proteins and {data['n_interactions']:,} "
        "interactions."
    )


def _annotations(results: Results) -> Iterator[str]:
    data, filters = results.dataset, json.loads(results.dataset["filters"])
    if not data["annotations"]:
        return
    source = f"Annotations came from {_named(results, data['annotations'])}"
    if data["ontology"]:
        is_go = results.records(
            "FROM term_frequency WHERE dataset = $dataset AND term LIKE 'GO:%' LIMIT 1"
        )
        ontology = "the Gene Ontology (Ashburner et al. 2000) in" if is_go else "the ontology"
        yield (
            f"{source} and were propagated over the {_listed(filters['relations'])} relations of "
            f"{ontology} {_named(results, data['ontology'])}, leaving out NOT and ND annotations."
        )
    else:
        yield f"{source}."
    if filters["evidence_codes"]:
        yield f"Only the evidence codes {_listed(filters['evidence_codes'])} were kept."
    if filters["exclude_evidence"]:
        yield f"The evidence codes {_listed(filters['exclude_evidence'])} were left out."
    if filters["aspects"]:
        yield f"Only {_listed(filters['aspects']).replace('_', ' ')} terms were used."
    yield (
        f"Of the proteins, {data['n_matched']:,} matched a gene product and "
        f"{data['n_annotated']:,} had at least one term."
    )


def _origin(results: Results, run: dict[str, Any]) -> Iterator[str]:
    source = run["carried_from"]
    if source and results.records(
        "FROM dependency WHERE kind = 'run' AND name = $name AND source_kind = 'run'",
        name=run["run"],
    ):
        earlier = results.con.record("FROM run WHERE run = $run", run=source)
        yield (
            f"Clusters were carried over from the run {source}, on the dataset "
            f"{earlier['dataset']}."
        )
        yield from _origin(results, earlier)
    elif source:
        yield f"Clusters were imported from {_named(results, source)}."
    else:
        settings = [
            f"{name.replace('_', ' ')} {value}"
            for name, value in json.loads(run["parameters"]).items()
            if value is not None
        ]
        settings.append(f"seed {run['seed']}")
        graph = GRAPHS.get(
            run["graph"],
            f"the {run['graph']} graph (Trivodaliev et al. 2014), which is built from annotations",
        )
        yield (
            f"Proteins were clustered by {ALGORITHMS.get(run['algorithm'], run['algorithm'])}, on "
            f"{graph} ({', '.join(settings)})."
        )
        if run["n_removed"] is not None:
            yield f"Clusters are the connected components left after {run['n_removed']:,} removals."


def _clustering(results: Results) -> Iterator[str]:
    yield from _origin(results, results.run)
    (size,) = results.records("FROM run_size WHERE run = $run")
    yield (
        f"This gave {_counted(size['n_clusters'], 'cluster')} of two or more proteins (largest "
        f"{size['largest']:,}) and left {_counted(size['singletons'], 'protein')} alone."
    )
    if shared := results.records(
        "SELECT protein FROM cluster_member WHERE run = $run GROUP BY protein HAVING count(*) > 1"
    ):
        yield f"Clusters overlap, with {_counted(len(shared), 'protein')} in more than one."
    if tried := results.records(
        """SELECT condition, count(*) AS n FROM perturbation_replicate
           WHERE run = $run AND condition <> 'original' GROUP BY condition ORDER BY condition"""
    ):
        (test,) = results.records("FROM perturbation WHERE run = $run")
        conditions = _listed(f"{row['condition']} (n = {row['n']:,})" for row in tried)
        changed = any(row["condition"].startswith("edges") for row in tried)
        edges = f", with {test['n_changed']:,} edges changed at random in each" * changed
        yield (
            f"Stability was measured by clustering again under the conditions {conditions}{edges}."
        )


def _enrichment(results: Results) -> Iterator[str]:
    if not results.dataset["annotations"]:
        return
    if results.run["uses_annotations"]:
        yield (
            "Each cluster is labelled by the term with the lowest one-sided Fisher p. No "
            "significance is claimed: the graph was built from the same annotations, so a test "
            "would be circular."
        )
        return
    (setting,) = results.records("FROM enrichment_setting WHERE run = $run")
    proteins, clusters, terms = (
        results.con.value(
            f"SELECT count(DISTINCT {column}) FROM {view} WHERE run = $run", **results.run
        )
        for view, column in (
            ("background_protein", "protein"),
            ("tested_member", "cluster"),
            ("tested_term", "term"),
        )
    )
    background = {
        "all": f"all {proteins:,} proteins of the network",
        "annotated": f"the network's {proteins:,} annotated proteins",
    }.get(setting["background"]) or (
        f"{proteins:,} proteins listed in {_named(results, setting['background'])}"
    )
    sizes = f"at least {setting['min_term_size']:,}"
    sizes += f" and at most {setting['max_term_size']:,}" if setting["max_term_size"] else ""
    yield (
        f"Enrichment was tested by the one-sided Fisher exact test (Dunn et al. 2005) against a "
        f"background of {background}, for {_counted(clusters, 'cluster')} with two or more "
        "members in "
        f"it and {_counted(terms, 'term')} found in the network and carried by {sizes} of "
        "the background's proteins."
    )
    if setting["permutations"]:
        yield (
            f"Family-wise error rates come from {setting['permutations']:,} permutations of the "
            f"annotations (Westfall and Young 1993; seed {setting['permutation_seed']})."
        )
    yield (
        f"A term was called significant at {RULES[setting['significance']]} below "
        f"{setting['alpha']:g}, and a cluster is labelled by its most significant term."
    )


def _complexes(results: Results) -> Iterator[str]:
    if results.complexes:
        yield (
            f"Clusters were compared with the complexes in {_named(results, results.complexes)}, "
            "cut "
            "down to the network's proteins; an overlap score of 0.25 or more is a match (Nepusz "
            "et "
            "al. 2012)."
        )


def _prediction(results: Results) -> Iterator[str]:
    if not results.predictor:
        return
    cut = json.loads(results.dataset["filters"])["term_cut"]
    yield (
        f"Functions were predicted among the {results.dataset['n_informative']:,} terms on at most "
        f"{cut:,} proteins, by {PREDICTORS[results.predictor]}. Up to {PER_PROTEIN} of each "
        f"protein's most specific new terms are listed, from a score of {LIKELY}, or "
        f"{POSSIBLE} for proteins that have none of these terms."
    )
    tests = results.records(
        """SELECT test, annotations, list(DISTINCT method ORDER BY method) AS methods
           FROM evaluation_stratum LEFT JOIN dataset ON dataset = test
           WHERE run = $run GROUP BY test, annotations ORDER BY test <> 'folds', test"""
    )
    for test in tests:
        if test["test"] == "folds":
            (design,) = results.records("FROM evaluation_design WHERE run = $run")
            how = "by hiding each protein's annotations in turn"
            if design["folds"]:
                how = (
                    f"by {design['folds']}-fold cross-validation over proteins (seed "
                    f"{design['seed']})"
                )
        else:
            how = f"against the annotations that {_named(results, test['annotations'])} adds"
        yield f"The accuracy of {_listed(test['methods'])} predictions was measured {how}."
    if tests:
        yield (
            "Fmax is protein-centric (Radivojac et al. 2013); ROC and precision–recall curves "
            "pool all pairs of a protein and a term."
        )


def _software(results: Results) -> str:
    versions = json.loads(results.run["versions"])
    made_by = versions.pop("ppidb")
    libraries = ", ".join(f"{name} {version}" for name, version in versions.items())
    later = f"; its statistics were computed by ppidb {VERSION}" * (made_by != VERSION)
    return f"The run was made with ppidb {made_by} ({libraries}){later}."
