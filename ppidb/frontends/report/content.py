"""The names, terms, tests and predictions that the report's scripts show, as plain values.

Proteins and terms are referred to by their positions. Long tables go column by column.
"""

from ppidb.features.enrichment.settings import setting_of
from ppidb.features.names import matching
from ppidb.features.outputs import Row
from ppidb.features.prediction.caveats import Silence
from ppidb.frontends.outputs import TABLES
from ppidb.frontends.report.packing import by_column, gaps
from ppidb.frontends.results import Results
from ppidb.store.definitions import default

MOST_NAMES = 8  # of the publications behind a prediction
MOST_ALIASES = 300_000
POSITIONS = """
    WITH protein_at AS (
        SELECT protein, row_number() OVER (ORDER BY protein) - 1 AS i
        FROM protein WHERE dataset = $dataset
    ), term_at AS (
        SELECT term, row_number() OVER (ORDER BY term) - 1 AS j
        FROM term_frequency WHERE dataset = $dataset
    )"""


def _terms(results: Results) -> Row:
    """With each protein's direct terms and each term's ancestors, which give the carriers."""
    con, own = results.con, "WHERE dataset = $dataset"
    found = results.arrow(
        f"SELECT term, term_name, aspect, source, n_proteins FROM term_frequency {own} ORDER BY 1"
    )
    direct = con.arrays(
        f"""{POSITIONS} SELECT i, j FROM (FROM protein_term {own} AND direct)
            JOIN protein_at USING (protein) JOIN term_at USING (term)""",
        results.run,
    )
    lineage = con.arrays(
        f"""{POSITIONS} SELECT below.j AS i, above.j FROM (FROM dataset_ancestor {own})
            JOIN term_at below USING (term) JOIN term_at above ON above.term = ancestor""",
        results.run,
    )
    n_proteins = con.value(f"SELECT count(*) FROM protein {own}", results.run)
    return by_column(found) | {
        "direct": gaps(n_proteins, *direct.values()),
        "ancestors": gaps(len(found), *lineage.values()),
    }


def _tests(results: Results, rule: str) -> Row:
    """Every significant term of every cluster. `chance` is what the run decides by."""
    return by_column(
        results.arrow(
            f"""{POSITIONS}
                SELECT cluster, j AS term, rank, hits, cluster_size, term_size, log10_p,
                    {rule} AS chance
                FROM (FROM significant_term WHERE run = $run)
                LEFT JOIN (SELECT cluster, term, rank FROM cluster_top_term WHERE run = $run)
                    USING (cluster, term)
                JOIN term_at USING (term)
                WHERE q IS NOT NULL OR rank IS NOT NULL
                ORDER BY cluster, round(log10_p, 8), j"""
        )
    )


def _lookup(results: Results) -> Row:
    """Names, with the protein that each matches: −1 for none, and −2 for several genes."""
    con = results.con
    con.script("report/names", results.dataset, most=MOST_ALIASES)
    matching.link_names(con, results.run.dataset, "FROM offered_name")
    found = results.arrow(
        f"""{POSITIONS}
            SELECT name AS names, coalesce(i, if(matched_by = 'ambiguous', -2, -1)) AS proteins
            FROM linked LEFT JOIN protein_at USING (protein)
            QUALIFY matched_by = 'ambiguous' OR count(protein) OVER (PARTITION BY lower(name)) > 0
            ORDER BY name"""
    )
    absent = con.column(
        """SELECT name FROM linked WHERE protein IS NULL AND product IS NOT NULL
           INTERSECT
           SELECT coalesce(symbol, product) FROM dataset_products($dataset, $annotations, $taxon)
           ORDER BY name""",
        results.dataset,
    )
    return by_column(found) | {"patterns": con.value("SELECT name_patterns()"), "absent": absent}


def _shared(texts: list[str | None]) -> tuple[list[str | None], list[int]]:
    """The distinct texts, and the position of each among those."""
    place = {text: i for i, text in enumerate(dict.fromkeys(texts))}
    return list(place), [place[text] for text in texts]


def _about_proteins(results: Results) -> Row:
    """What `show PROTEIN` says of each, and what the page needs to rank its partners."""
    rows = results.con.result(
        """SELECT protein, accession, answer, product IS NOT NULL AS is_matched,
               n_informative = 0 AS is_unknown
           FROM (FROM protein WHERE dataset = $dataset)
           JOIN protein_accessions($dataset) USING (protein) JOIN show_places($run) USING (protein)
           ORDER BY protein""",
        results.run,
    )
    why: list[str | None] = [None] * len(rows)
    if results.covers_prediction:
        silence = Silence.of(results.con, results.run.dataset, results.run, results.method)
        why = list(map(silence.on, rows["protein"], rows["is_matched"], rows["is_unknown"]))
    ends = """JOIN (SELECT protein AS protein_a, i AS a FROM protein_at) USING (protein_a)
              JOIN (SELECT protein AS protein_b, i AS b FROM protein_at) USING (protein_b)"""
    edges = results.arrow(
        f"{POSITIONS} SELECT percentile FROM edge_percentiles($dataset) {ends} ORDER BY a, b"
    )
    candidates = results.arrow(
        f"""{POSITIONS} SELECT a, b, score FROM candidate_interaction {ends}
            WHERE dataset = $dataset ORDER BY score DESC, a, b"""
    )
    return {
        "accessions": rows["accession"],
        "percentiles": edges["percentile"].to_pylist(),
        "candidates": by_column(candidates),
        **dict(zip(("answers", "answer"), _shared(rows["answer"]), strict=True)),
        **dict(zip(("silences", "silence"), _shared(why), strict=True)),
    }


def predictions(results: Results) -> tuple[Row, list[str]]:
    """The exported rows, but for names that match no gene product; and the caveats on them."""
    if not results.predictor:
        return {"protein": [], "unknown": []}, []
    found = results.arrow(
        f"""{POSITIONS}
            SELECT i AS protein, j AS term, round(score::DOUBLE, 3) AS score, sources,
                partners,
                publications[:$most] AS publications, len(publications) AS n_publications,
                unknown_function AS unknown, share_right, share_low, share_high, n_tested,
                share_by_chance, beats_chance, period, why_no_rate
            FROM ({TABLES["predictions"].query}) listed
            JOIN protein_at USING (protein) JOIN term_at USING (term)
            WHERE matched ORDER BY listed.score DESC, i, j""",
        most=MOST_NAMES,
    )
    bases = ["period", "why_no_rate"]
    distinct = set(zip(*found.select(bases).to_pydict().values(), strict=True))
    rows = [dict(zip(bases, own, strict=True)) for own in distinct]
    return by_column(found.drop_columns(bases)), results.caveats(rows, "“Confirmed”")


def gather(results: Results) -> Row:
    rule = setting_of(results.con, results.run.run).significance
    return {
        "run": results.run.run,
        "annotated": bool(results.dataset.annotations),
        "circular": results.run.uses_annotations,
        "significance": rule,
        "fdr": default("fdr"),
        "lookup": _lookup(results),
        "about": _about_proteins(results),
        "terms": _terms(results),
        "tests": _tests(results, rule),
    }
