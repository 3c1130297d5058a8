"""The proteins, clusters and predictions that the report's scripts show, as plain values."""

import math
from collections import Counter, defaultdict
from typing import Any

from ppidb.features.enrichment.settings import setting_of
from ppidb.features.omics.measure import Measure
from ppidb.frontends.layout import portraits, radius_of
from ppidb.frontends.network import GREY, PALETTE, Network
from ppidb.frontends.results import Results

MOST_TERMS = 30  # shown for a cluster, beside its leading terms
MOST_NAMES = 8  # of the partners, and of the publications, behind a prediction
TERM_COLUMNS = (
    "term", "top_rank", "hits", "cluster_size", "term_size", "log10_p", "q", "q_cluster", "p_fwer",
)  # fmt: skip
RATE_COLUMNS = ("share_right", "share_low", "share_high", "n_tested", "share_by_chance")

Row = dict[str, Any]


def _short(value: Any) -> Any:
    """A number to the precision that the page has use for. JSON has no infinity."""
    if not isinstance(value, float):
        return value
    return float(f"{value:.5g}") if math.isfinite(value) else None


def _grouped(rows: list[Row], key: str) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.pop(key)].append({name: _short(value) for name, value in row.items()})
    return groups


def _clusters(results: Results, measure: Measure | None) -> list[Row]:
    clusters = results.rows(
        """SELECT cluster, size, label, name, term, hits, log10_p, stability, source_name, parent
           FROM (FROM cluster_label WHERE run = $run)
           JOIN (SELECT cluster, source_name, parent FROM cluster WHERE run = $run) USING (cluster)
           ORDER BY cluster"""
    )
    matches = results.rows(
        """SELECT cluster, status, complex_name, shared, complex_size, full_size, overlap
           FROM cluster_complex WHERE run = $run AND complexes = $complexes"""
    )
    holds = results.rows(
        """SELECT cluster, condition, stability, share_intact FROM cluster_stability
           WHERE run = $run ORDER BY condition"""
    )
    scores = []
    if measure:
        scores = results.rows(
            """SELECT cluster, n_measured, median, direction, log10_p, q
               FROM cluster_scores($run, $table, $column, rows := $rows)""",
            **vars(measure),
        )
    match, held, score = (_grouped(rows, "cluster") for rows in (matches, holds, scores))
    return [
        {name: _short(value) for name, value in row.items()}
        | {
            "complex": next(iter(match[row["cluster"]]), None),
            "score": next(iter(score[row["cluster"]]), None),
            "holds": held[row["cluster"]],
            "terms": [],
        }
        for row in clusters
    ]


def _add_terms(results: Results, clusters: list[Row], index: dict[str, int]) -> list[Row]:
    """Give each cluster its terms, and return the rows that were used."""
    rows = results.rows("FROM export_enrichment($run, by_symbol := false)")
    counts = Counter(row["cluster"] for row in rows)
    numbered = {cluster["cluster"]: cluster for cluster in clusters}
    used = []
    for row in rows:
        cluster = numbered[row["cluster"]]
        cluster["n_terms"] = counts[row["cluster"]]
        if row["top_rank"] or len(cluster["terms"]) < MOST_TERMS:
            carriers = [index[protein] for protein in row["proteins"]]
            term = {name: _short(row[name]) for name in TERM_COLUMNS}
            cluster["terms"].append(term | {"carriers": carriers})
            used.append(row)
    return used


def _place(network: Network, clusters: list[Row]) -> list[list[int]]:
    """Seat each cluster's members, and put those at the top on the map. Returns the map's links."""
    drawn = network.map()
    tops = {top: i for i, top in enumerate(network.tops)}
    parts = [members for number, members in network.clusters.items() if number not in tops]
    seated = iter(portraits(len(network.nodes), network.edges, parts))
    for cluster in clusters:
        i = tops.get(cluster["cluster"])
        cluster["members"] = network.clusters[cluster["cluster"]].tolist()
        cluster["x"], cluster["y"] = (0, 0) if i is None else drawn.centres[i].round(2).tolist()
        cluster["r"] = round(float(radius_of(cluster["size"])), 2)
        cluster["offsets"] = (next(seated) if i is None else drawn.offsets[i]).round(2).tolist()
    return drawn.links.tolist()


def _values(results: Results, measure: Measure, names: list[str]) -> list[float | None]:
    query = "FROM measurements($run, $table, $column, rows := $rows)"
    found = dict(results.con.rows(query, results.run, measure))
    return [_short(found.get(name)) for name in names]


def _prediction(row: Row, index: dict[str, int]) -> Row:
    return {
        "protein": index[row["protein"]],
        "term": row["term"],
        "score": round(row["score"], 3),
        "rate": row["period"] and [_short(row[name]) for name in RATE_COLUMNS],
        "sources": row["sources"],
        "partners": row["partners"][:MOST_NAMES],
        "n_partners": len(row["partners"]),
        "publications": row["publications"][:MOST_NAMES],
        "n_publications": len(row["publications"]),
        "unknown": row["unknown_function"],
    }


def gather(results: Results, highlighted: list[str], measure: Measure | None) -> Row:
    """Proteins are referred to by their position in `names`."""
    run = results.run
    clusters = _clusters(results, measure)
    network = Network.read(results.con, run.dataset, run.run, labelled=False)
    names = [node["name"] for node in network.nodes]
    index = {name: i for i, name in enumerate(names)}
    links = _place(network, clusters)
    enriched = _add_terms(results, clusters, index)
    predictions = results.predictions
    aliases = results.rows(
        """SELECT protein, list(alias ORDER BY alias) AS aliases FROM protein_alias
           WHERE dataset = $dataset GROUP BY protein ORDER BY protein"""
    )
    return {
        "run": run.run,
        "annotated": bool(results.dataset.annotations),
        "circular": run.uses_annotations,
        "significance": setting_of(results.con, run.run).significance,
        "palette": PALETTE,
        "grey": GREY,
        "names": names,
        "symbols": [node["symbol"] for node in network.nodes],
        "aliases": {index[row["protein"]]: row["aliases"] for row in aliases},
        "edges": network.edges.T.tolist(),
        "clusters": clusters,
        "links": links,
        "terms": {r["term"]: [r["term_name"], r["aspect"]] for r in enriched + predictions},
        "predictions": [_prediction(row, index) for row in predictions],
        "highlighted": [index[name] for name in highlighted],
        "measure": measure and {"name": measure.column, "values": _values(results, measure, names)},
    }
