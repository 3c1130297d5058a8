-- What there is to find when $run is tested by $test, whatever the method.

-- A term's information accretion is −log2 of the share that carry it, of the proteins that carry all its
-- parents. For a term with none, those are the proteins annotated in its aspect.
-- Terms and aspects get the numbers t and a, on which millions of scores join and group faster.
CREATE OR REPLACE TEMP TABLE vocabulary AS
WITH own AS (FROM term_frequency WHERE dataset = $dataset),
carried AS NOT MATERIALIZED (SELECT protein, term FROM protein_term WHERE dataset = $dataset),
parent AS MATERIALIZED (
    SELECT term, ancestor, count(*) OVER (PARTITION BY term) AS n_parents
    FROM (FROM dataset_ancestor WHERE dataset = $dataset)
    SEMI JOIN (
        SELECT term, parent AS ancestor FROM term_edge WHERE ontology = (SELECT ontology FROM dataset WHERE dataset = $dataset)
    ) USING (term, ancestor)
),
several AS MATERIALIZED (FROM parent SEMI JOIN (FROM own WHERE informative) USING (term) WHERE n_parents > 1),
carriers AS (
    SELECT term AS ancestor, bitstring_agg(node, 0, $n_proteins::BIGINT) AS proteins
    FROM (SELECT protein, row_number() OVER () AS node FROM protein WHERE dataset = $dataset)
    JOIN (FROM carried WHERE term IN (SELECT ancestor FROM several)) USING (protein)
    GROUP BY term
),
above AS (
    SELECT term, bit_count(bit_and(proteins)) AS n_above FROM several JOIN carriers USING (ancestor) GROUP BY term
    UNION ALL
    SELECT parent.term, n_proteins FROM parent JOIN own ON own.term = ancestor WHERE n_parents = 1
),
annotated AS (
    SELECT aspect, count(DISTINCT protein) AS n_annotated
    FROM carried JOIN (FROM own ANTI JOIN parent USING (term)) USING (term)
    GROUP BY aspect
)
SELECT
    term, (row_number() OVER ())::INTEGER AS t, aspect, (dense_rank() OVER (ORDER BY aspect))::INTEGER AS a,
    log2(coalesce(n_above, n_annotated) / n_proteins) AS bits
FROM own JOIN annotated USING (aspect) LEFT JOIN above USING (term)
WHERE informative;

-- The pairs that are not simply false. Across time, a pair that was known or ruled out is left out
-- altogether, and the true ones are those that the newer dataset adds.
CREATE OR REPLACE TEMP TABLE annotated_pair AS
WITH known AS NOT MATERIALIZED (SELECT protein, term FROM protein_term WHERE dataset = $dataset AND informative),
known_or_negated AS NOT MATERIALIZED (FROM known UNION SELECT protein, term FROM protein_negation WHERE dataset = $dataset),
pair AS (
    SELECT protein, term, true AS is_true FROM known
    WHERE $test = 'folds' AND protein IN (SELECT protein FROM evaluation_fold WHERE run = $run)
    UNION ALL
    SELECT protein, term, false FROM known_or_negated WHERE $test <> 'folds'
    UNION ALL
    SELECT *, true FROM (
        SELECT old.protein, term
        FROM (SELECT name, protein FROM name_match WHERE dataset = $dataset) old
        JOIN (SELECT name, protein FROM name_match WHERE dataset = $test) new USING (name)
        JOIN (FROM protein_term WHERE dataset = $test) later ON later.protein = new.protein
        EXCEPT
        FROM known_or_negated
    )
    WHERE $test <> 'folds'
)
SELECT protein, t, is_true, aspect, a, bits FROM pair JOIN vocabulary USING (term);

-- A query is a protein with a term to find, in all aspects or in one. `part` divides the work.
CREATE OR REPLACE TEMP TABLE query AS
WITH counted AS (
    SELECT
        protein, coalesce(aspect, 'all') AS aspect, count(*) FILTER (is_true) AS n_true,
        count(*) AS n_annotated_pairs, sum(bits) FILTER (is_true) AS information
    FROM annotated_pair
    GROUP BY GROUPING SETS ((protein), (protein, aspect))
    HAVING n_true > 0
),
sized AS (
    SELECT coalesce(aspect, 'all') AS aspect, count(*) AS n_terms, list(DISTINCT a) AS aspects
    FROM vocabulary
    GROUP BY ROLLUP (aspect)
)
SELECT
    protein, aspect, aspects, n_true, n_terms - n_annotated_pairs AS n_false, information,
    CASE WHEN aspect = 'all' THEN CASE
        WHEN degree <= 1 THEN degree::VARCHAR WHEN degree <= 4 THEN '2-4' WHEN degree <= 9 THEN '5-9'
        WHEN degree <= 19 THEN '10-19' ELSE '20+'
    END END AS degrees,
    CASE WHEN aspect = 'all' AND $by_fold THEN fold::VARCHAR END AS fold,
    CASE WHEN aspect = 'all' AND $is_sample THEN (1 + md5_number_lower(protein) % 10)::VARCHAR END AS lot,
    dense_rank() OVER (ORDER BY protein) // $part_size AS part
FROM counted
JOIN sized USING (aspect)
JOIN (SELECT protein, degree FROM protein WHERE dataset = $dataset) USING (protein)
LEFT JOIN (SELECT protein, fold FROM evaluation_fold WHERE run = $run) USING (protein);

-- Each pool of queries counts towards up to four strata. Lots split a sample at random, to give its error.
CREATE OR REPLACE TEMP TABLE pool AS
SELECT row_number() OVER ()::INTEGER AS pool, * FROM (SELECT DISTINCT aspect, degrees, fold, lot FROM query);

CREATE OR REPLACE TEMP TABLE pool_stratum AS
FROM (
    SELECT
        pool,
        unnest([CASE WHEN aspect = 'all' THEN 'all' ELSE 'aspect' END, 'degree', 'fold', 'lot']) AS split,
        unnest([aspect, degrees, fold, lot]) AS stratum
    FROM pool
)
WHERE stratum IS NOT NULL;

CREATE OR REPLACE TEMP TABLE query AS
SELECT row_number() OVER ()::INTEGER AS id, query.*, pool
FROM query
JOIN pool ON pool.aspect = query.aspect AND pool.degrees IS NOT DISTINCT FROM query.degrees
    AND pool.fold IS NOT DISTINCT FROM query.fold AND pool.lot IS NOT DISTINCT FROM query.lot;
