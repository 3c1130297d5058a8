-- The listed terms of `proteins`, or of all. With each come the kinds of evidence behind it, the partners
-- that carry the term, the publications that report those interactions, and the protein's cluster with
-- the most carriers (in a hierarchy, the highest share of them). A protein that is not `matched` to a gene product may be well known under another name.
CREATE MACRO supported_terms(run_name, method_name, min_score, per_protein, proteins, aspect_name, only_unknown) AS TABLE
WITH
own AS (SELECT dataset, predict_from, nested FROM run JOIN dataset USING (dataset) WHERE run = run_name),
wanted AS MATERIALIZED (
    FROM listed_terms(run_name, method_name, min_score, per_protein, aspect_name, only_unknown, false, proteins := proteins)
),
carrier AS MATERIALIZED (SELECT protein AS partner, term FROM carried_terms(run_name) SEMI JOIN wanted USING (term)),
member AS (FROM protein SEMI JOIN own USING (dataset)),
reported AS (
    SELECT
        unnest([protein_a, protein_b]) AS protein, unnest([protein_b, protein_a]) AS partner,
        list(DISTINCT publication) AS publications
    FROM interaction_evidence SEMI JOIN own USING (dataset)
    WHERE protein_a <> protein_b AND (protein_a IN (SELECT protein FROM wanted) OR protein_b IN (SELECT protein FROM wanted))
    GROUP BY protein_a, protein_b
),
nearby AS (
    SELECT
        protein, term, list(symbol ORDER BY symbol) AS partners,
        list_sort(list_distinct(flatten(list(publications)))) AS publications
    FROM (SELECT protein, term, partner, publications FROM wanted JOIN reported USING (protein))
    SEMI JOIN carrier USING (partner, term)
    JOIN (SELECT protein AS partner, symbol FROM member) USING (partner)
    GROUP BY protein, term
),
placed AS (
    SELECT cluster, protein, if((SELECT nested FROM own), count(*) OVER (PARTITION BY cluster), 1) AS divisor
    FROM cluster_member WHERE run = run_name
),
-- Apart, or the planner pairs each protein with every cluster that has its term.
wanted_in AS MATERIALIZED (SELECT protein, term, cluster, divisor FROM wanted JOIN placed USING (protein)),
own_cluster AS (
    SELECT protein, term, cluster, cluster_carriers
    FROM wanted_in
    JOIN (
        SELECT cluster, term, count(*) AS cluster_carriers
        FROM placed JOIN carrier ON partner = protein
        GROUP BY cluster, term
    ) USING (cluster, term)
    QUALIFY row_number() OVER (PARTITION BY protein, term ORDER BY cluster_carriers / divisor DESC, cluster) = 1
),
learned AS (
    SELECT protein, term, sources_behind(support, predict_from) AS sources
    FROM (FROM model_score SEMI JOIN wanted USING (protein, term) WHERE method = method_name AND folds = 1)
    JOIN own USING (dataset)
)
SELECT
    protein, symbol, term, term_name, wanted.aspect, score, degree, product IS NOT NULL AS matched,
    coalesce(partners, []) AS partners, coalesce(publications, []) AS publications,
    cluster, cluster_carriers,
    coalesce(sources, CASE WHEN method_name = 'prior' THEN [] ELSE ['network'] END) AS sources, known
FROM wanted
JOIN member USING (protein)
JOIN term_frequency USING (dataset, term)
LEFT JOIN nearby USING (protein, term)
LEFT JOIN own_cluster USING (protein, term)
LEFT JOIN learned USING (protein, term);

-- All of each protein's most specific new terms that score at least min_score, with their support.
CREATE MACRO shortlist(run_name, method_name, min_score) AS TABLE
SELECT * EXCLUDE (known) FROM supported_terms(run_name, method_name, min_score, most_new_terms(), NULL, NULL::VARCHAR, false);
