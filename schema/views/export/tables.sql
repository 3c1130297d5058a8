-- The exported table `clusters`, with each one's match in a set of complexes, if one is given.
CREATE MACRO export_clusters(run_name, complexes_name := NULL) AS TABLE
SELECT
    cluster, size, label, term, hits, q, unless_carried(log10_p, run_name) AS log10_p, terms,
    status AS complex_status, complex_name, stability, source_name, members, name, parent, label_from, shared, complex_size,
    full_size, fdr, region, leaders
FROM (FROM cluster_label WHERE run = run_name AND size > 1)
JOIN (SELECT cluster, source_name, parent FROM cluster WHERE run = run_name) USING (cluster)
LEFT JOIN (
    SELECT cluster, status, complex_name, shared, complex_size, full_size FROM cluster_complex
    WHERE run = run_name AND complexes = complexes_name
) USING (cluster)
ORDER BY cluster;

-- The exported table `members`.
CREATE MACRO export_members(run_name) AS TABLE
SELECT protein, cluster, symbol, size, label, name, cluster = coalesce(home, cluster) AS is_home, accession
FROM (FROM cluster_member WHERE run = run_name)
JOIN (SELECT cluster, size, label, name FROM cluster_label WHERE run = run_name) USING (cluster)
JOIN (SELECT protein, cluster AS home FROM protein_cluster WHERE run = run_name) USING (protein)
JOIN run_accessions(run_name) USING (protein)
ORDER BY cluster, protein;

-- The exported table `proteins`. A home is often a core within a labelled complex, so nearest_label is
-- that of the protein's smallest labelled cluster.
CREATE MACRO export_proteins(run_name) AS TABLE
WITH labelled AS MATERIALIZED (SELECT cluster, size, label, name, stability, fdr FROM cluster_label WHERE run = run_name)
SELECT protein, symbol, cluster, size, label, name, stability, path, nearest_label, fdr, region, accession
FROM (FROM protein_cluster WHERE run = run_name)
LEFT JOIN labelled USING (cluster)
LEFT JOIN (
    SELECT protein, first(label ORDER BY size, stability DESC, cluster) AS nearest_label
    FROM (FROM cluster_member WHERE run = run_name) JOIN labelled USING (cluster)
    WHERE label IS NOT NULL
    GROUP BY protein
) USING (protein)
LEFT JOIN (SELECT cluster, path FROM cluster_tree WHERE run = run_name) USING (cluster)
LEFT JOIN (SELECT protein, region FROM region_member WHERE run = run_name) USING (protein)
JOIN run_accessions(run_name) USING (protein)
ORDER BY protein;

-- The exported table `enrichment`. A term's carriers go by their symbols, or else by the dataset's names.
CREATE MACRO export_enrichment(run_name, by_symbol := true) AS TABLE
WITH listed AS MATERIALIZED (
    FROM (FROM significant_term WHERE run = run_name)
    LEFT JOIN (SELECT cluster, term, rank AS top_rank FROM cluster_top_term WHERE run = run_name)
        USING (cluster, term)
    WHERE q IS NOT NULL OR top_rank IS NOT NULL
)
SELECT
    cluster, term, term_name, aspect, top_rank, hits, cluster_size, term_size, background_size,
    fold_enrichment, unless_carried(p, run_name) AS p, unless_carried(log10_p, run_name) AS log10_p, q, q_cluster, p_fwer,
    proteins, source
FROM listed JOIN (
    SELECT cluster, term, list_sort(list(CASE WHEN by_symbol THEN symbol ELSE protein END)) AS proteins
    FROM (FROM counted_member JOIN background_term USING (run, protein) WHERE run = run_name)
    SEMI JOIN listed USING (cluster, term)
    GROUP BY cluster, term
) USING (cluster, term)
ORDER BY cluster, round(listed.log10_p, 8), top_rank, term;

-- The exported table `predictions`: what `predict` lists, and for proteins of unknown function
-- what `predict --unknown` does.
CREATE MACRO export_predictions(run_name, method_name := NULL) AS TABLE
SELECT
    * EXCLUDE (accession, sources, share_low, share_high, n_tested, share_by_chance, period, why_no_rate, beats_chance),
    protein IN (FROM unknown_proteins(run_name)) AS unknown_function,
    coalesce(method_name, default_method()) AS method,
    sources, share_low, share_high, n_tested, share_by_chance, period, why_no_rate, beats_chance, accession
FROM (
    FROM predict(run_name, method_name := method_name) ANTI JOIN unknown_proteins(run_name) USING (protein)
    UNION ALL
    FROM predict(run_name, method_name := method_name, only_unknown := true)
)
JOIN run_accessions(run_name) USING (protein)
ORDER BY matched DESC, score DESC, protein, term;

-- The exported table `sources`.
CREATE MACRO export_sources(run_name) AS TABLE
SELECT source_gain.* EXCLUDE (dataset) FROM source_gain JOIN run USING (dataset)
WHERE run = run_name
ORDER BY method, gain DESC, source;

-- The exported table `accuracy`.
CREATE MACRO export_accuracy(run_name) AS TABLE
SELECT test, split, stratum, method, n_queries, aupr, fmax, smin, auc, auc_omega, coverage
FROM accuracy
WHERE run = run_name
ORDER BY test <> 'folds', test, split, stratum_start(stratum), stratum, aupr DESC, method;

-- The exported table `complexes`.
CREATE MACRO export_complexes(run_name) AS TABLE
SELECT * EXCLUDE (run) FROM cluster_complex WHERE run = run_name ORDER BY complexes, cluster;

-- The exported table `unmatched`.
CREATE MACRO export_unmatched(run_name) AS TABLE
SELECT name, protein, matched_by AS reason, candidates
FROM name_match JOIN dataset USING (dataset) JOIN run USING (dataset)
WHERE run = run_name AND product IS NULL AND annotations IS NOT NULL
ORDER BY name;

-- The sets of a GMT export.
CREATE MACRO export_gene_sets(run_name) AS TABLE
SELECT cluster, label, name, list(protein ORDER BY protein) AS proteins
FROM export_members(run_name)
WHERE size > 1
GROUP BY cluster, label, name
ORDER BY cluster;

-- The nodes of an exported hierarchy. Cluster 0 is the whole network, and `symbol` is what to show.
CREATE MACRO export_hierarchy(run_name) AS TABLE
SELECT
    'cluster ' || cluster AS name, clusters.name AS symbol, cluster, coalesce(parent, 0) AS parent,
    size, level, stability, label, q, members, fdr, region
FROM clusters(run_name) AS clusters
UNION ALL BY NAME
SELECT 'cluster 0' AS name, dataset AS symbol, 0 AS cluster, n_proteins AS size, 0 AS level
FROM run JOIN run_size USING (run) WHERE run = run_name
ORDER BY cluster;
