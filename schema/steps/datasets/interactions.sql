-- Step 3 of a dataset: rows become pairs of proteins, and the filters on pairs apply. `linked` ties
-- the members of the lists $contaminants and $proteins to proteins.

CREATE OR REPLACE TEMP MACRO listed(list_name) AS TABLE
SELECT DISTINCT protein FROM group_member JOIN linked ON name = member
WHERE input = list_name AND protein IS NOT NULL;

-- A node without a partner passes as a self-interaction.
CREATE OR REPLACE TEMP TABLE paired AS
WITH for_all_threads AS MATERIALIZED (SELECT * EXCLUDE (reason) FROM source_row WHERE reason IS NULL)
SELECT
    for_all_threads.*,
    least(a.protein, b.protein) AS protein_a,
    greatest(a.protein, b.protein) AS protein_b,
    CASE
        WHEN role_a = 'bait' AND role_b IS DISTINCT FROM 'bait' THEN a.protein
        WHEN role_b = 'bait' AND role_a IS DISTINCT FROM 'bait' THEN b.protein
    END AS bait
FROM for_all_threads JOIN named a ON a.name = name_a LEFT JOIN named b ON b.name = name_b;

-- An experiment is a publication and a method. Databases word methods differently, so within each
-- family of methods a publication counts as often as in the database that tells most apart. Rows
-- that name no publication count once for each method in each file.
CREATE OR REPLACE TEMP TABLE pair AS
WITH in_file AS (
    SELECT
        protein_a, protein_b, network,
        coalesce(publication, 'file ' || network) AS source,
        coalesce(method_family(method_id), lower(method)) AS family,
        any_value(publication) AS paper,
        greatest(count(DISTINCT lower(method)) FILTER (method IS NOT NULL), 1) AS n_methods,
        bool_or(gives_edges) AS is_edge,
        bool_or(gives_edges AND NOT is_published) AS is_own,
        max(weight) FILTER (gives_edges AND NOT imputed) AS stated_weight,
        max(weight) FILTER (gives_edges) AS any_weight
    FROM paired
    GROUP BY protein_a, protein_b, network, source, family
),
experiment AS (
    SELECT
        protein_a, protein_b, any_value(paper) AS paper, max(n_methods) AS n_methods,
        bool_or(is_edge) AS is_edge, bool_or(is_own) AS is_own,
        max(stated_weight) AS stated_weight, max(any_weight) AS any_weight
    FROM in_file
    GROUP BY protein_a, protein_b, source, family
)
SELECT
    protein_a,
    protein_b,
    coalesce(max(stated_weight), max(any_weight)) AS weight,
    sum(n_methods) AS n_evidence,
    bool_or(is_own) AS is_own,
    CASE
        WHEN NOT bool_or(is_edge) THEN 'only in an evidence network'
        WHEN protein_a IN (FROM listed($contaminants)) OR protein_b IN (FROM listed($contaminants))
            THEN 'contaminant'
        WHEN n_evidence < $min_evidence THEN 'less evidence than ' || $min_evidence
        WHEN count(DISTINCT paper) FILTER (paper IS NOT NULL AND $min_publications > 0) < $min_publications THEN 'fewer publications than ' || $min_publications
    END AS reason
FROM experiment
GROUP BY protein_a, protein_b;

CREATE OR REPLACE TEMP VIEW present AS
SELECT unnest([protein_a, protein_b]) AS protein, unnest([protein_b, protein_a]) AS partner
FROM pair
WHERE reason IS NULL AND is_own;

CREATE OR REPLACE TEMP TABLE kept_protein AS
SELECT DISTINCT protein FROM present
WHERE $proteins IS NULL
    OR protein IN (FROM listed($proteins))
    OR $neighbours AND partner IN (FROM listed($proteins));

CREATE OR REPLACE TEMP TABLE unselected AS
SELECT DISTINCT protein, product FROM named ANTI JOIN kept_protein USING (protein)
WHERE $proteins IS NOT NULL AND protein IN (SELECT protein FROM present);

UPDATE pair SET reason = if(is_own, 'outside the selected proteins', 'published, among other proteins')
WHERE reason IS NULL AND (protein_a NOT IN (FROM kept_protein) OR protein_b NOT IN (FROM kept_protein));

INSERT INTO interaction (dataset, protein_a, protein_b, weight, n_evidence)
SELECT $dataset, protein_a, protein_b, weight, n_evidence
FROM pair
WHERE reason IS NULL AND protein_a <> protein_b
ORDER BY protein_a, protein_b;

INSERT INTO interaction_evidence (
    dataset, protein_a, protein_b, network, line, name_a, name_b, bait, score, publication, method
)
WITH for_all_threads AS MATERIALIZED (FROM paired WHERE name_b IS NOT NULL)
SELECT $dataset, protein_a, protein_b, network, line, name_a, name_b, bait, score, publication, method
FROM for_all_threads ANTI JOIN (FROM pair WHERE reason IS NOT NULL) USING (protein_a, protein_b);

INSERT INTO name_match (dataset, name, protein, product, matched_by, matched_name, candidates)
SELECT $dataset, name, protein, product, matched_by, matched_name, candidates
FROM named SEMI JOIN kept_protein USING (protein);

INSERT INTO dataset_exclusion (dataset, subject, reason, n)
SELECT $dataset, 'interaction rows', reason, count(*)
FROM (
    SELECT reason FROM source_row
    UNION ALL
    SELECT coalesce(reason, CASE WHEN protein_a = protein_b THEN 'self-interaction' END)
    FROM paired JOIN pair USING (protein_a, protein_b)
    WHERE name_b IS NOT NULL
)
WHERE reason IS NOT NULL
GROUP BY reason
UNION ALL
SELECT $dataset, 'interaction rows', 'merged repeat', count(*) - count(DISTINCT (protein_a, protein_b)) AS n
FROM interaction_evidence
WHERE dataset = $dataset AND protein_a <> protein_b
HAVING n > 0
UNION ALL
SELECT $dataset, 'names', matched_by, count(*)
FROM name_match
WHERE dataset = $dataset AND product IS NULL AND $annotations IS NOT NULL
GROUP BY matched_by;
