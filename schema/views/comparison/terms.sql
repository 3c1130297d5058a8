-- Dunn's per-term table: for each complex, its spread, the clusters significant for a term, and what
-- the cluster with most of the complex holds. `subset_name` is a protein group of the same set.
CREATE MACRO complex_term(run_name, complexes_name, term_id, subset_name := NULL) AS TABLE
WITH tested AS (FROM enrichment WHERE run = run_name AND term = term_id)
SELECT
    run,
    complex,
    complex_name,
    complex_size,
    spread,
    (SELECT count(*) FILTER (significant) FROM tested) AS significant_clusters,
    main_cluster,
    main_cluster_size,
    (
        SELECT count(*) FROM cluster_member JOIN background_term USING (run, protein)
        WHERE run = run_name AND cluster = main_cluster AND term = term_id
    ) AS carriers,
    CASE WHEN subset_name IS NOT NULL THEN coalesce((
        SELECT shared FROM complex_overlap
        WHERE run = run_name AND complexes = complexes_name AND complex = subset_name
            AND cluster = main_cluster
    ), 0) END AS subset_members
FROM complex_spread
WHERE run = run_name AND complexes = complexes_name;
