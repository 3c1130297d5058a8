-- Each protein's most specific new terms: those that score at least min_score, are not yet annotated,
-- and have no such descendant. With each come the partners that carry the term, the publications that
-- report those interactions, and the protein's cluster with the most carriers. A protein that is not
-- `matched` to a gene product may be a misspelt name rather than an unknown.
CREATE MACRO shortlist(run_name, method_name, min_score) AS TABLE
WITH
own AS (SELECT dataset FROM run WHERE run = run_name),
candidate AS MATERIALIZED (
    SELECT protein, term, term_name, aspect, score
    FROM prediction
    WHERE run = run_name AND method = method_name AND NOT known AND score >= min_score
),
specific AS MATERIALIZED (
    FROM candidate ANTI JOIN (
        SELECT protein, ancestor AS term
        FROM candidate JOIN (FROM dataset_ancestor SEMI JOIN own USING (dataset)) USING (term)
    ) USING (protein, term)
),
carrier AS MATERIALIZED (
    SELECT protein AS partner, term FROM protein_term SEMI JOIN own USING (dataset) WHERE informative
),
member AS (FROM protein SEMI JOIN own USING (dataset)),
reported AS (
    SELECT
        unnest([protein_a, protein_b]) AS protein, unnest([protein_b, protein_a]) AS partner,
        list(DISTINCT publication) AS publications
    FROM interaction_evidence SEMI JOIN own USING (dataset)
    WHERE protein_a <> protein_b
    GROUP BY protein_a, protein_b
),
support AS (
    SELECT
        protein, term, list(symbol ORDER BY symbol) AS partners,
        list_sort(list_distinct(flatten(list(publications)))) AS publications
    FROM (SELECT protein, term, partner, publications FROM specific JOIN reported USING (protein))
    SEMI JOIN carrier USING (partner, term)
    JOIN (SELECT protein AS partner, symbol FROM member) USING (partner)
    GROUP BY protein, term
),
placed AS (SELECT cluster, protein FROM cluster_member WHERE run = run_name),
home AS (
    SELECT protein, term, cluster, cluster_carriers
    FROM specific JOIN placed USING (protein)
    JOIN (
        SELECT cluster, term, count(*) AS cluster_carriers
        FROM placed JOIN carrier ON partner = protein
        GROUP BY cluster, term
    ) USING (cluster, term)
    QUALIFY row_number() OVER (PARTITION BY protein, term ORDER BY cluster_carriers DESC, cluster) = 1
)
SELECT
    protein, symbol, term, term_name, aspect, score, degree, product IS NOT NULL AS matched,
    coalesce(partners, []) AS partners, coalesce(publications, []) AS publications,
    cluster, cluster_carriers
FROM specific JOIN member USING (protein) LEFT JOIN support USING (protein, term) LEFT JOIN home USING (protein, term);
