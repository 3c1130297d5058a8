-- One row per (run) with flagged prey: whether their edges were cut more often than others. An edge
-- is cut when Girvan–Newman removed it or, for other algorithms, when its ends share no cluster.
--   n_edges: Interactions.
--   n_flagged: Those with a flagged end.
--   n_cut: Those that were cut.
--   n_flagged_cut: Those that are both.
--   flagged_share: n_flagged over n_edges.
--   flagged_share_of_cut: n_flagged_cut over n_cut.
--   p: One-sided Fisher test. Edges are not independent, so take it as a guide.
CREATE VIEW flagged_edge_cuts AS
WITH removed AS (
    SELECT run, protein_a, protein_b, true AS was_removed
    FROM edge_removal JOIN run USING (run)
    WHERE step <= run.n_removed
),
placed AS (
    SELECT run, protein, list(cluster) AS clusters, bool_or(flagged.run IS NOT NULL) AS is_flagged
    FROM cluster_member LEFT JOIN flagged_protein flagged USING (run, protein)
    GROUP BY run, protein
),
edge AS (
    SELECT
        ends.run,
        a.is_flagged OR b.is_flagged AS flagged,
        CASE WHEN n_removed IS NULL THEN NOT list_has_any(a.clusters, b.clusters)
            ELSE coalesce(was_removed, false) END AS cut
    FROM (
        SELECT run, n_removed, protein_a, protein_b, was_removed
        FROM (FROM run SEMI JOIN flagged_protein USING (run))
        JOIN interaction USING (dataset)
        LEFT JOIN removed USING (run, protein_a, protein_b)
    ) ends
    JOIN placed a ON a.run = ends.run AND a.protein = protein_a
    JOIN placed b ON b.run = ends.run AND b.protein = protein_b
),
counted AS (
    SELECT
        run, count(*) AS n_edges, count(*) FILTER (flagged) AS n_flagged, count(*) FILTER (cut) AS n_cut,
        count(*) FILTER (flagged AND cut) AS n_flagged_cut
    FROM edge
    GROUP BY run
)
SELECT
    run, n_edges, n_flagged, n_cut, n_flagged_cut,
    n_flagged / n_edges AS flagged_share,
    n_flagged_cut / nullif(n_cut, 0) AS flagged_share_of_cut,
    exp(hypergeom_log_tail(n_flagged_cut, n_cut, n_flagged, n_edges)) AS p
FROM counted;
