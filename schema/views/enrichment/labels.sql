-- One row per (run, cluster, term): the few significant terms that say the most. A term is
-- redundant when a better one of its aspect accounts for the same members: it is an ancestor or
-- descendant, or their carriers in the cluster have a Jaccard index of 0.75 or more. Better means
-- a lower p, then the more specific term. Only a cluster's 60 best terms are looked at. Where
-- significance is circular, the best terms are listed all the same, with q NULL.
--   rank: 1 for the cluster's best term.
--   hits: Members that carry the term.
--   cluster_size: Members in the background.
--   term_size: Background proteins that carry the term.
--   log10_p: As in enrichment.
--   q: As in enrichment.
--   p_fwer: As in enrichment.
CREATE VIEW cluster_top_term AS
WITH n_ancestors AS (
    SELECT dataset, term, list(ancestor) AS ancestors FROM dataset_ancestor GROUP BY dataset, term
),
candidate AS (
    SELECT
        run, cluster, term, term_name, aspect, depth, hits, cluster_size, term_size, log10_p, q,
        p_fwer,
        coalesce(ancestors, []) AS ancestors,
        row_number() OVER (
            PARTITION BY run, cluster
            ORDER BY round(log10_p, 8), len(ancestors) DESC NULLS LAST, term
        ) AS place
    FROM enrichment JOIN run USING (run) LEFT JOIN n_ancestors USING (dataset, term)
    WHERE significant OR (uses_annotations AND hits >= 2)
    QUALIFY place <= 60
),
carried AS (
    SELECT *, list({'term': term, 'ancestors': ancestors, 'carriers': carriers}) OVER (
        PARTITION BY run, cluster, aspect ORDER BY place
        ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    ) AS better
    FROM candidate
    JOIN (
        SELECT run, cluster, term, list(protein) AS carriers
        FROM cluster_member JOIN background_term USING (run, protein)
        GROUP BY run, cluster, term
    ) USING (run, cluster, term)
)
SELECT
    run,
    cluster,
    term,
    row_number() OVER (PARTITION BY run, cluster ORDER BY place) AS rank,
    term_name,
    aspect,
    depth,
    hits,
    cluster_size,
    term_size,
    log10_p,
    q,
    p_fwer
FROM carried
WHERE better IS NULL OR len(list_filter(better, lambda other:
    list_contains(ancestors, other.term)
    OR list_contains(other.ancestors, term)
    -- |A∩B| / |A∪B| ≥ 3/4 is 7 |A∩B| ≥ 3 (|A| + |B|).
    OR 7 * len(list_intersect(carriers, other.carriers)) >= 3 * (hits + len(other.carriers))
)) = 0
QUALIFY rank <= 5;

-- One row per (run, cluster): its label, members and leading terms.
--   size: Number of proteins.
--   label: Name of its best term; NULL when none is significant.
--   term: That term.
--   hits: Members that carry it.
--   log10_p: Its log10 p.
--   q: Its q.
--   terms: Names of the terms in cluster_top_term, best first.
--   members: The members' symbols, in order.
--   stability: From 0 to 1, for an algorithm that measures it.
CREATE VIEW cluster_label AS
SELECT run, cluster, size, label, term, hits, log10_p, q, terms, members, stability
FROM cluster
JOIN (
    SELECT run, cluster, list(symbol ORDER BY symbol) AS members
    FROM cluster_member
    GROUP BY run, cluster
) USING (run, cluster)
LEFT JOIN (
    SELECT
        run,
        cluster,
        arg_min(term_name, rank) AS label,
        arg_min(term, rank) AS term,
        arg_min(hits, rank) AS hits,
        arg_min(log10_p, rank) AS log10_p,
        arg_min(q, rank) AS q,
        list(term_name ORDER BY rank) AS terms
    FROM cluster_top_term
    GROUP BY run, cluster
) USING (run, cluster);
