-- Clusters against known complexes. A dataset is here once `compare` has matched the complexes to it.

-- A complex's name, without a list of subunits at the end.
CREATE MACRO short_complex_name(name) AS regexp_replace(name, ' \([^()]*,[^()]*,[^()]*\)$', '');

-- GO's terms for a protein-containing complex and for the ribosome.
CREATE MACRO is_complex_root(term) AS term IN ('GO:0032991', 'GO:0005840');

-- One row per (dataset, complexes, complex) with a member in the dataset.
--   complex_size: Its members in the dataset.
--   full_size: Its members in the catalogue.
--   same_as: The complex that stands for it in listings and counts, having the same members in the dataset.
CREATE VIEW known_complex AS
SELECT dataset, complexes, complex, complex_name, count(*) AS complex_size, full_size, same_as
FROM complex_protein
JOIN (SELECT input AS complexes, group_id AS complex, count(*) AS full_size FROM group_member GROUP BY ALL)
    USING (complexes, complex)
GROUP BY dataset, complexes, complex, complex_name, full_size, same_as;

-- One row per (run, complexes, complex, cluster) that share a protein.
--   shared: Proteins in both.
--   cluster_size: Proteins in the cluster.
--   complex_size: The complex's members in the dataset.
--   overlap: shared² ÷ (cluster_size × complex_size). From 0.25 the two match.
--   p_point: Chance of sharing exactly this many (Spirin and Mirny 2003).
--   p: Chance of sharing at least this many.
--   log10_p: Its logarithm, which does not underflow.
--   full_size: The complex's members in its catalogue.
--   same_as: As in known_complex.
--   q: Benjamini–Hochberg, over every pair of a cluster of two or more and a complex of the set.
CREATE VIEW complex_overlap AS
WITH counted AS (
    SELECT run, dataset, complexes, complex, cluster, count(*) AS shared
    FROM cluster_member JOIN run USING (run) JOIN complex_protein USING (dataset, protein)
    GROUP BY ALL
),
tested AS (
    SELECT
        *,
        hypergeom_log_tail(shared, size, complex_size, n_proteins) AS log_tail,
        CASE WHEN size > 1 THEN log_tail END AS log_p
    FROM counted
    JOIN cluster USING (run, cluster)
    JOIN (SELECT *, count(*) OVER (PARTITION BY dataset, complexes) AS n_complexes FROM known_complex)
        USING (dataset, complexes, complex)
    JOIN (SELECT run, n_proteins, n_clusters FROM run_size) USING (run)
)
SELECT
    run,
    complexes,
    complex,
    complex_name,
    cluster,
    shared,
    size AS cluster_size,
    complex_size,
    shared * shared / (size * complex_size) AS overlap,
    exp(hypergeom_log_pmf(shared, size, complex_size, n_proteins)) AS p_point,
    exp(log_tail) AS p,
    log_tail / ln(10) AS log10_p,
    full_size,
    same_as,
    q
FROM benjamini_hochberg('tested', n_clusters * n_complexes, scope := run, family := complexes);

-- One row per (run, cluster) that a GO term for a complex describes. Three members carry the term (or both of a
-- pair). Either half of the members carry it and at most 100 proteins do; or a quarter carry it, and the overlap
-- (as in complex_overlap) is 0.1 or more; or they are 80% of its carriers. GO files the ribosome under organelles, so it counts too.
--   hits: Members that carry the term.
CREATE VIEW cluster_complex_term AS
WITH of_complex AS (
    FROM term_frequency SEMI JOIN (
        SELECT dataset, term FROM dataset_ancestor WHERE is_complex_root(ancestor)
    ) USING (dataset, term)
)
SELECT run, cluster, term, term_name, count(*) AS hits
FROM cluster_member JOIN cluster USING (run, cluster) JOIN run USING (run)
JOIN protein_term USING (dataset, protein) JOIN of_complex USING (dataset, term)
WHERE size > 1
GROUP BY run, cluster, size, term, term_name, n_proteins, depth
HAVING hits >= least(size, 3) AND (
    2 * hits >= size AND n_proteins <= 100 OR 4 * hits >= size AND 10 * hits * hits >= size * n_proteins
    OR 5 * hits >= 4 * n_proteins
)
QUALIFY row_number() OVER (PARTITION BY run, cluster ORDER BY hits * hits / n_proteins DESC, depth DESC, term) = 1;

-- One row per (run, complexes, cluster) of two or more: how it stands to the complexes that share two or
-- more of its members. The first status that fits holds, with the complex that it overlaps most.
--   cluster_size: Proteins in the cluster.
--   status: The first of these that holds. known: it lies within a complex, and has half of the catalogue's members.
--     part: it lies within one. extended: it matches one, and has half of the catalogue's members. contains: it has
--     80% of one with three or more members in the dataset. part also serves if half of it lies in one.
--     annotated: a GO term for a complex describes it. new: none of these holds.
--   shared: Proteins in both.
--   complex_size: The complex's members in the dataset.
--   overlap: shared² ÷ (cluster_size × complex_size). From 0.25 the two match.
--   p: The hypergeometric chance of sharing at least this many proteins.
--   full_size: The complex's members in its catalogue.
--   term: The GO term for a complex that describes it, whatever its status. Three members must carry the term, or
--     both of a pair. And either half of the members carry it and at most 100 proteins do; or a quarter carry it, and
--     the overlap is 0.1 or more; or they are 80% of its carriers.
CREATE VIEW cluster_complex AS
WITH best AS (
    SELECT *, CASE
        WHEN shared = cluster_size AND 2 * shared >= full_size THEN 1
        WHEN shared = cluster_size THEN 2
        WHEN overlap >= 0.25 AND 2 * shared >= full_size THEN 3
        WHEN complex_size >= 3 AND 5 * shared >= 4 * complex_size THEN 4
        WHEN 2 * shared >= cluster_size THEN 5
    END AS rule
    FROM complex_overlap
    WHERE shared >= 2 AND same_as IS NULL
    QUALIFY row_number() OVER (
        PARTITION BY run, complexes, cluster ORDER BY rule, overlap DESC, full_size, complex
    ) = 1
)
SELECT
    run,
    complexes,
    cluster,
    size AS cluster_size,
    coalesce(['known', 'part', 'extended', 'contains', 'part'][rule], if(term IS NULL, 'new', 'annotated')) AS status,
    complex,
    complex_name,
    shared,
    complex_size,
    full_size,
    overlap,
    p,
    term,
    term_name
FROM cluster
JOIN (SELECT run, complexes FROM run JOIN known_complex USING (dataset) GROUP BY ALL) USING (run)
LEFT JOIN best USING (run, complexes, cluster)
LEFT JOIN cluster_complex_term USING (run, cluster)
WHERE size >= 2;

-- One row per (run, complexes, complex): how a complex spreads over clusters.
--   complex_size: Its members in the dataset.
--   spread: Its members in each cluster, descending. In a hierarchy: those in the main cluster, then
--     the others by their homes.
--   main_cluster: The cluster that holds most of it; in a hierarchy, that overlaps it most.
--   main_cluster_size: That cluster's size.
--   full_size: Its members in its catalogue.
--   same_as: As in known_complex.
CREATE VIEW complex_spread AS
WITH main AS (
    SELECT
        run, dataset, nested, complexes, complex, complex_name, complex_size, full_size, same_as,
        list(shared ORDER BY shared DESC) AS spread,
        first({'cluster': cluster, 'size': cluster_size, 'shared': shared}
            ORDER BY if(nested, overlap, shared) DESC, cluster_size, cluster) AS best
    FROM complex_overlap JOIN run USING (run)
    GROUP BY ALL
),
elsewhere AS (
    SELECT run, complexes, complex, count(*) AS n
    FROM (SELECT run, dataset, complexes, complex, best.cluster FROM main WHERE nested)
    JOIN complex_protein USING (dataset, complexes, complex)
    ANTI JOIN cluster_member USING (run, cluster, protein)
    JOIN (SELECT run, protein, cluster AS home FROM protein_cluster) USING (run, protein)
    GROUP BY run, complexes, complex, coalesce(home::VARCHAR, ' ' || protein)
)
SELECT
    run,
    complexes,
    complex,
    complex_name,
    complex_size,
    if(nested, [best.shared] || coalesce(rest, []), spread) AS spread,
    best.cluster AS main_cluster,
    best.size AS main_cluster_size,
    full_size,
    same_as
FROM main
LEFT JOIN (SELECT run, complexes, complex, list(n ORDER BY n DESC) AS rest FROM elsewhere GROUP BY ALL)
    USING (run, complexes, complex);

-- One row per (run, complexes) that `compare` has paired: how well clusters recover complexes, both
-- of three or more proteins (Nepusz et al. 2012).
--   n_clusters: Clusters of three or more.
--   n_complexes: Distinct complexes with three or more members in the dataset.
--   precision: Share of those clusters that match a complex.
--   recall: Share of those complexes that match a cluster.
--   f: Harmonic mean of the two.
--   mmr: Maximum matching ratio: the best one-to-one pairing's overlap, per complex.
CREATE VIEW complex_recovery AS
WITH matched AS (
    SELECT run, complexes, count(DISTINCT cluster) AS clusters_hit, count(DISTINCT complex) AS complexes_hit
    FROM complex_overlap
    WHERE same_as IS NULL AND overlap >= 0.25 AND cluster_size >= 3 AND complex_size >= 3
    GROUP BY run, complexes
)
SELECT
    run,
    complexes,
    n_clusters,
    n_complexes,
    coalesce(clusters_hit, 0) / nullif(n_clusters, 0) AS precision,
    coalesce(complexes_hit, 0) / nullif(n_complexes, 0) AS recall,
    coalesce(2 / (n_clusters / clusters_hit + n_complexes / complexes_hit), 0) AS f,
    total_overlap / nullif(n_complexes, 0) AS mmr
FROM complex_pairing
JOIN run USING (run)
JOIN (SELECT run, count(*) FILTER (size >= 3) AS n_clusters FROM cluster GROUP BY run) USING (run)
JOIN (
    SELECT dataset, complexes, count(*) FILTER (complex_size >= 3 AND same_as IS NULL) AS n_complexes
    FROM known_complex
    GROUP BY dataset, complexes
) USING (dataset, complexes)
LEFT JOIN matched USING (run, complexes);
