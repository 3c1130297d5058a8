-- One row per (dataset, protein, alias): the other names that merged into a protein.
--   alias: A name from a network file.
CREATE VIEW protein_alias AS
SELECT dataset, protein, name AS alias FROM name_match WHERE name <> protein;

-- One row per (dataset, protein, partner): each interaction, from both ends.
--   partner: A protein that it interacts with.
--   weight: The interaction's weight.
CREATE VIEW neighbour AS
SELECT dataset, protein_a AS protein, protein_b AS partner, weight FROM interaction
UNION ALL
SELECT dataset, protein_b AS protein, protein_a AS partner, weight FROM interaction;

-- One row per (dataset, protein): how well connected it is.
--   degree_rank: 1 for the best-connected protein; ties share a rank.
--   is_hub: Fewer than 5% of proteins have a higher degree, and it has at least five partners.
CREATE VIEW protein_degree AS
SELECT
    dataset, protein, symbol, degree,
    rank() OVER (PARTITION BY dataset ORDER BY degree DESC) AS degree_rank,
    degree >= 5 AND degree_rank - 1 < 0.05 * count(*) OVER (PARTITION BY dataset) AS is_hub
FROM protein;

-- One row per (dataset, protein): its place in the network.
--   degree_rank: 1 for the best-connected protein; ties share a rank.
--   is_hub: Fewer than 5% of proteins have a higher degree, and it has at least five partners.
--   triangles: Pairs of its partners that interact.
--   clustering_coefficient: Share of such pairs; 0 below two partners.
CREATE VIEW protein_statistics AS
WITH node AS (SELECT dataset, protein, (row_number() OVER (PARTITION BY dataset ORDER BY degree, protein))::INTEGER AS i FROM protein),
-- An edge leads to the end with more partners, so that few paths go through a hub.
edge AS (
    SELECT dataset, least(a.i, b.i) AS low, greatest(a.i, b.i) AS high
    FROM interaction
    JOIN (SELECT dataset, protein AS protein_a, i FROM node) a USING (dataset, protein_a)
    JOIN (SELECT dataset, protein AS protein_b, i FROM node) b USING (dataset, protein_b)
),
triangle AS (
    SELECT dataset, unnest([corner, low, high]) AS i
    FROM (
        SELECT dataset, low AS corner, ab.high AS low, ac.high
        FROM edge ab JOIN edge ac USING (dataset, low) WHERE ab.high < ac.high
    )
    SEMI JOIN edge USING (dataset, low, high)
),
counted AS (SELECT dataset, protein, n FROM (SELECT dataset, i, count(*) AS n FROM triangle GROUP BY ALL) JOIN node USING (dataset, i))
SELECT
    protein_degree.*,
    coalesce(n, 0) AS triangles,
    CASE WHEN degree > 1 THEN 2 * triangles / degree / (degree - 1) ELSE 0 END
        AS clustering_coefficient
FROM protein_degree LEFT JOIN counted USING (dataset, protein);

-- One row per (dataset, degree) that occurs.
--   n_proteins: Proteins with this many partners.
CREATE VIEW degree_distribution AS
SELECT dataset, degree, count(*) AS n_proteins FROM protein GROUP BY dataset, degree;

-- One row per (dataset, component): a connected part of the network.
--   component: From 1, by falling size, then by first protein.
--   size: Number of proteins.
CREATE VIEW network_component AS
SELECT dataset, component, count(*) AS size FROM protein GROUP BY dataset, component;

-- One row per (dataset): its size and how much of it is annotated.
--   n_proteins: Proteins.
--   n_interactions: Edges.
--   n_matched: Proteins that match a gene product.
--   n_annotated: Proteins with a term.
--   n_terms: Terms that some protein carries.
--   n_informative: Those within the term cut.
--   mean_degree: Mean number of partners.
--   max_degree: Highest number of partners.
--   n_components: Connected components.
--   largest_component: Proteins in the largest.
CREATE VIEW dataset_summary AS
WITH terms AS (
    SELECT dataset, count(*) AS n_terms, count(*) FILTER (informative) AS n_informative
    FROM term_frequency
    GROUP BY dataset
)
SELECT
    dataset,
    count(*) AS n_proteins,
    (sum(degree) // 2)::BIGINT AS n_interactions,
    count(product) AS n_matched,
    count(*) FILTER (protein.n_terms > 0) AS n_annotated,
    coalesce(any_value(terms.n_terms), 0) AS n_terms,
    coalesce(any_value(terms.n_informative), 0) AS n_informative,
    avg(degree) AS mean_degree,
    max(degree) AS max_degree,
    max(component) AS n_components,
    count(*) FILTER (component = 1) AS largest_component
FROM protein LEFT JOIN terms USING (dataset)
GROUP BY dataset;

-- One row per (dataset): dataset_summary, with the measures that need triangles counted.
--   n_proteins: Proteins.
--   n_interactions: Edges.
--   density: Share of all pairs that interact.
--   mean_degree: Mean number of partners.
--   max_degree: Highest number of partners.
--   n_hubs: Proteins that protein_statistics calls hubs.
--   n_components: Connected components.
--   largest_component: Proteins in the largest.
--   clustering_coefficient: Mean of the proteins' clustering coefficients.
CREATE VIEW network_statistics AS
SELECT
    dataset,
    n_proteins,
    n_interactions,
    mean_degree / nullif(n_proteins - 1, 0) AS density,
    mean_degree,
    max_degree,
    n_hubs,
    n_components,
    largest_component,
    clustering_coefficient
FROM dataset_summary
JOIN (
    SELECT
        dataset,
        count(*) FILTER (is_hub) AS n_hubs,
        avg(clustering_coefficient) AS clustering_coefficient
    FROM protein_statistics
    GROUP BY dataset
) USING (dataset);

-- Whether a dataset's terms, and its edges, came from other organisms by homology.
CREATE MACRO transferred_parts(dataset_name) AS TABLE
SELECT count(*) FILTER (input.kind = 'annotations') > 0 AS terms, count(*) FILTER (input.kind = 'network') > 0 AS edges
FROM input WHERE is_transferred AND input IN (SELECT source FROM dependency WHERE kind = 'dataset' AND name = dataset_name AND source_kind = 'input');
