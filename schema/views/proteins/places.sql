-- Where a run places a protein. `proteins` is a list of the dataset's own names, or NULL for all.

-- The complexes that describe a run's clusters: known ones, and GO's terms for complexes. Each is significant, and has two members
-- there at least: a quarter of the cluster, or three quarters of its own. And it overlaps the cluster by 0.1 or more, as in complex_overlap.
CREATE MACRO describing_complexes(run_name) AS TABLE
WITH own AS (SELECT dataset FROM run WHERE run = run_name)
SELECT *, hits * hits / (size * n_known) AS overlap
FROM (
    SELECT cluster, NULL::VARCHAR AS complexes, term AS complex, term_name AS complex_name, hits, term_size AS n_known, q
    FROM significant_term
    WHERE run = run_name AND (
        aspect = 'complex'
        OR term IN (SELECT term FROM dataset_ancestor SEMI JOIN own USING (dataset) WHERE is_complex_root(ancestor))
    )
    UNION ALL
    SELECT cluster, complexes, complex, short_complex_name(complex_name), shared, complex_size, q
    FROM complex_overlap ANTI JOIN module_run USING (run)
    WHERE run = run_name AND same_as IS NULL AND q < default_fdr()
)
JOIN (SELECT cluster, size, fdr FROM cluster WHERE run = run_name) USING (cluster)
WHERE hits >= 2 AND 4 * hits >= least(size, 3 * n_known) AND overlap >= 0.1;

-- A protein's complex describes one of its clusters, and the protein is a known member or interacts with a third
-- of the members, rounded down: with two at least, and five are enough. One of which it is a member comes first, and then the best overlap.
CREATE MACRO protein_complexes(run_name, proteins) AS TABLE
WITH own AS (SELECT dataset FROM run WHERE run = run_name),
offered AS MATERIALIZED (
    FROM (SELECT cluster, protein FROM cluster_member WHERE run = run_name AND is_among(protein, proteins))
    JOIN describing_complexes(run_name) USING (cluster)
),
known AS MATERIALIZED (
    FROM (
        SELECT '' AS catalogue, term AS complex, protein FROM protein_term SEMI JOIN own USING (dataset)
        UNION ALL SELECT complexes, complex, protein FROM complex_protein SEMI JOIN own USING (dataset)
    )
    SEMI JOIN offered USING (complex)
),
touched AS MATERIALIZED (
    SELECT protein, partner FROM neighbour SEMI JOIN own USING (dataset) SEMI JOIN offered USING (protein)
    UNION ALL SELECT DISTINCT protein, protein FROM offered
)
SELECT * EXCLUDE (catalogue)
FROM (SELECT *, coalesce(complexes, '') AS catalogue FROM offered)
JOIN (
    SELECT protein, catalogue, complex, bool_or(partner = protein) AS is_member, count(*) FILTER (partner <> protein) AS n_touched
    FROM touched JOIN (SELECT catalogue, complex, protein AS partner FROM known) USING (partner)
    GROUP BY ALL
) USING (protein, catalogue, complex)
WHERE is_member OR n_touched >= least(greatest(n_known // 3, 2), 5)
QUALIFY row_number() OVER (
    PARTITION BY protein ORDER BY is_member DESC, round(overlap, 9) DESC, size, catalogue DESC, length(complex_name), complex, cluster
) = 1;

CREATE MACRO cluster_in_words(number, size, fdr) AS
    format('cluster {}, of {:,} proteins', number, size) || coalesce(printf(' at an FDR of %.2g', fdr), '');

-- `ppidb show PROTEIN`: its complex, and the cluster that shows this. Without a complex, its smallest labelled cluster or else
-- its home. `answer` says so in words, with {} for the protein's symbol.
CREATE MACRO show_places(run_name, proteins := NULL) AS TABLE
WITH held AS MATERIALIZED (
    SELECT protein, cluster, size, stability, fdr, name, label
    FROM (FROM cluster_member WHERE run = run_name AND is_among(protein, proteins::VARCHAR[]))
    JOIN (FROM cluster WHERE run = run_name AND size > 1) USING (cluster)
    LEFT JOIN (FROM chosen_label WHERE run = run_name) USING (cluster)
)
SELECT
    protein, symbol, complex_name AS complex, is_member AS is_known_member,
    coalesce(found.cluster, best.cluster) AS cluster, region,
    CASE
        WHEN complex_name IS NOT NULL THEN
            'The network places {} in the complex “' || complex_name || '”' || if(is_member, ', of which it is a ' || known || ' member. ', ', as a new member or a close partner. ')
            || format('It is in {}, with {} of the {} {} members', cluster_in_words(found.cluster, found.size, found.fdr), hits, n_known, known)
            || coalesce(if(q < 1e-300, ' (q < 1e-300)', printf(' (q = %.2g)', q)), '') || '.'
            || if(is_member, '', format(' It interacts with {} of those members, but is not {} as a member itself.', n_touched, known))
        WHEN label IS NOT NULL THEN
            '{} is in ' || cluster_in_words(best.cluster, best.size, best.fdr) || ', which is labelled “' || label || '”.'
        WHEN best.cluster IS NOT NULL THEN
            '{} is in ' || cluster_in_words(best.cluster, best.size, best.fdr) || ', which has no label: ' || best.name || '.'
        ELSE '{} is in no cluster.'
    END AS answer
FROM (SELECT protein, symbol FROM protein JOIN run USING (dataset) WHERE run = run_name AND is_among(protein, proteins::VARCHAR[]))
CROSS JOIN (SELECT if(terms, 'predicted', 'known') AS known FROM transferred_parts((SELECT dataset FROM run WHERE run = run_name)))
LEFT JOIN protein_complexes(run_name, proteins::VARCHAR[]) found USING (protein)
LEFT JOIN (
    FROM held QUALIFY row_number() OVER (PARTITION BY protein ORDER BY label IS NULL, size, stability DESC, cluster) = 1
) best USING (protein)
LEFT JOIN (SELECT protein, region FROM region_member WHERE run = run_name) USING (protein)
ORDER BY protein;

-- `ppidb show PROTEIN`: its clusters in each run, the smallest first. name_match gives the protein for a network's name.
CREATE MACRO show_clusters(dataset_name, protein_name) AS TABLE
SELECT run, cluster, size, name, fdr, hits, q
FROM protein_membership JOIN cluster USING (run, cluster) LEFT JOIN chosen_label USING (run, cluster)
WHERE dataset = dataset_name AND protein = protein_name
ORDER BY run, size, stability DESC, cluster;

-- `ppidb show PROTEIN`: the terms that it is annotated with, the rarest first.
CREATE MACRO show_terms(dataset_name, protein_name) AS TABLE
SELECT dataset, term, term_name, aspect, n_proteins FROM protein_term JOIN term_frequency USING (dataset, term)
WHERE dataset = dataset_name AND protein = protein_name AND direct
ORDER BY n_proteins, term;

-- The same for a gene product that is not in the network, as its annotations have them, before the dataset's filters.
CREATE MACRO product_terms(dataset_name, product_name) AS TABLE
SELECT DISTINCT dataset, term, coalesce(term.term_name, gene_set.term_name) AS term_name, coalesce(aspect, 'gene_set') AS aspect, n_proteins
FROM (FROM dataset WHERE dataset = dataset_name)
JOIN (FROM annotation WHERE product = product_name AND NOT negated AND evidence_code IS DISTINCT FROM 'ND') USING (annotations)
LEFT JOIN term USING (ontology, term)
LEFT JOIN gene_set USING (annotations, term)
LEFT JOIN (SELECT dataset, term, n_proteins FROM term_frequency) USING (dataset, term)
WHERE coalesce(term.term_name, gene_set.term_name) IS NOT NULL
ORDER BY n_proteins NULLS FIRST, term;
