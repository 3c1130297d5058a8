-- How well the network supports an interaction. `pairs` names a relation with the columns protein and partner.

-- The partners that the two have in common, as `shared`. They are looked for among the fewer.
CREATE MACRO partners_in_common(dataset_name, pairs) AS TABLE
WITH node AS MATERIALIZED (
    SELECT protein, degree, (row_number() OVER (ORDER BY degree, protein))::INTEGER AS i FROM protein WHERE dataset = dataset_name
),
asked AS MATERIALIZED (
    SELECT protein, partner, least(a.i, b.i) AS low, greatest(a.i, b.i) AS high
    FROM query_table(pairs) JOIN node a USING (protein) JOIN (SELECT protein AS partner, i FROM node) b USING (partner)
),
arc AS MATERIALIZED (
    SELECT a.i, b.i AS third
    FROM (FROM neighbour WHERE dataset = dataset_name)
    JOIN (FROM node WHERE i IN (SELECT unnest([low, high]) FROM asked)) a USING (protein)
    JOIN (SELECT protein AS partner, i FROM node) b USING (partner)
)
SELECT protein, partner, shared, shared_degree
FROM asked
JOIN (SELECT i AS low, third FROM arc) USING (low)
SEMI JOIN (SELECT i AS high, third FROM arc) USING (high, third)
JOIN (SELECT protein AS shared, degree AS shared_degree, i AS third FROM node) USING (third);

-- Each edge's weight in the confidence graph as a whole percentile, from 1 to 100. Networks' scores are on no common scale.
CREATE MACRO edge_percentiles(dataset_name) AS TABLE
WITH own AS MATERIALIZED (
    SELECT node_a AS protein_a, node_b AS protein_b, round(weight, 9) AS weight FROM graph_edge WHERE dataset = dataset_name AND graph = 'confidence'
)
SELECT protein_a, protein_b, percentile
FROM own JOIN (
    SELECT weight, ceil(100 * sum(count(*)) OVER (ORDER BY weight) / sum(count(*)) OVER ())::INTEGER AS percentile FROM own GROUP BY weight
) USING (weight);

-- Those of the pairs that interact, each with its support: from 0 to 1. The report's partners.js repeats the formula.
CREATE MACRO supported_pairs(dataset_name, pairs) AS TABLE
WITH own AS (SELECT protein, degree FROM protein WHERE dataset = dataset_name)
SELECT
    protein, partner, coalesce(n, 0)::INTEGER AS n_shared,
    round(percentile / 100 * (n_shared + 1) / sqrt((a.degree + 2) * (b.degree + 2)), 9) AS support
FROM (SELECT *, least(protein, partner) AS protein_a, greatest(protein, partner) AS protein_b FROM query_table(pairs))
JOIN edge_percentiles(dataset_name) USING (protein_a, protein_b)
JOIN own a USING (protein)
JOIN (SELECT protein AS partner, degree FROM own) b USING (partner)
LEFT JOIN (SELECT protein, partner, count(*) AS n FROM partners_in_common(dataset_name, pairs) GROUP BY ALL) USING (protein, partner);

-- The smallest cluster of a run that holds both of a pair.
CREATE MACRO shared_clusters(run_name, pairs) AS TABLE
WITH held AS (SELECT protein, cluster FROM cluster_member WHERE run = run_name)
SELECT protein, partner, cluster, name AS cluster_name
FROM query_table(pairs) JOIN held USING (protein)
SEMI JOIN (SELECT protein AS partner, cluster FROM held) USING (partner, cluster)
JOIN (FROM cluster WHERE run = run_name) USING (cluster)
QUALIFY row_number() OVER (PARTITION BY protein, partner ORDER BY size, stability DESC, cluster) = 1;

-- `ppidb show PROTEIN`: its partners, the best supported first. With a run, also the smallest cluster that holds both.
CREATE MACRO show_partners(dataset_name, protein_name, run_name := NULL) AS TABLE
WITH own_pair AS MATERIALIZED (SELECT protein, partner, weight FROM neighbour WHERE dataset = dataset_name AND protein = protein_name)
SELECT dataset, partner, symbol, weight, support, n_shared, degree, n_evidence, cluster, cluster_name
FROM own_pair
JOIN supported_pairs(dataset_name, 'own_pair') USING (protein, partner)
JOIN (SELECT dataset, protein AS partner, symbol, degree FROM protein WHERE dataset = dataset_name) USING (partner)
JOIN (
    SELECT if(protein_a = protein_name, protein_b, protein_a) AS partner, n_evidence FROM interaction
    WHERE dataset = dataset_name AND protein_name IN (protein_a, protein_b)
) USING (partner)
LEFT JOIN shared_clusters(run_name, 'own_pair') USING (protein, partner)
ORDER BY support DESC, partner;
