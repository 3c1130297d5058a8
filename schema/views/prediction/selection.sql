-- Which predictions are listed. With `past`, each macro here sees what it would have seen with the
-- annotations rolled back, so the back-test selects its rows exactly as `predict` does.

-- The informative terms of the proteins of a run's dataset.
CREATE MACRO carried_terms(run_name, past := false) AS TABLE
WITH own AS (SELECT dataset FROM run WHERE run = run_name)
SELECT dataset, protein, term FROM protein_term SEMI JOIN own USING (dataset) WHERE informative AND NOT past
UNION ALL
SELECT dataset, protein, term FROM earlier_term SEMI JOIN own USING (dataset) WHERE past;

-- The proteins of a run's dataset that have any.
CREATE MACRO known_proteins(run_name, past := false) AS TABLE
SELECT protein FROM protein JOIN run USING (dataset) WHERE run = run_name AND n_informative > 0 AND NOT past
UNION ALL
SELECT DISTINCT protein FROM earlier_term JOIN run USING (dataset) WHERE run = run_name AND past;

-- The proteins of a run's dataset that match a gene product.
CREATE MACRO matched_proteins(run_name, past := false) AS TABLE
SELECT protein FROM protein JOIN run USING (dataset)
WHERE run = run_name AND product IS NOT NULL
    AND (NOT past OR protein IN (SELECT protein FROM earlier_protein JOIN run USING (dataset) WHERE run = run_name));

-- The proteins of a run's dataset whose function is unknown: they match a gene product, which has no
-- informative term, or none in the aspect that is given.
CREATE MACRO unknown_proteins(run_name, aspect_name := NULL, past := false) AS TABLE
FROM matched_proteins(run_name, past := past)
ANTI JOIN (
    FROM known_proteins(run_name, past := past) WHERE aspect_name IS NULL
    UNION ALL
    SELECT protein FROM carried_terms(run_name, past := past) JOIN term_frequency USING (dataset, term)
    WHERE aspect = aspect_name
) USING (protein);

-- The most specific new terms of `proteins`, or of all: those that score at least min_score, and have no such descendant.
-- With only_unknown, just of the proteins whose function is unknown, in aspect_name if that is given.
CREATE MACRO specific_terms(
    run_name, method_name, min_score, past := false, proteins := NULL, only_unknown := false, aspect_name := NULL
) AS TABLE
WITH
own AS (SELECT dataset FROM run WHERE run = run_name),
candidate AS MATERIALIZED (
    FROM (
        SELECT protein, term, score
        FROM scored_terms(
            min_score, only_bare := only_unknown AND aspect_name IS NULL, only_learned := method_name = default_method()
        )
        WHERE run = run_name AND method = method_name AND NOT known AND NOT past
            AND is_among(protein, proteins::VARCHAR[])
        UNION ALL
        SELECT protein, term, score FROM past_prediction WHERE run = run_name AND method = method_name AND past
    )
    WHERE score >= min_score
        AND (NOT only_unknown OR protein IN (
            FROM unknown_proteins(run_name, aspect_name := aspect_name, past := past) WHERE only_unknown
        ))
)
SELECT protein, term, aspect, score
FROM candidate
ANTI JOIN (
    SELECT protein, ancestor AS term
    FROM candidate JOIN (FROM dataset_ancestor SEMI JOIN own USING (dataset)) USING (term)
) USING (protein, term)
JOIN (FROM term_frequency SEMI JOIN own USING (dataset)) USING (term);

-- The best of those. `known` says that the protein has an informative term.
CREATE MACRO listed_terms(run_name, method_name, min_score, per_protein, aspect_name, only_unknown, past, proteins := NULL) AS TABLE
SELECT *, protein IN (FROM known_proteins(run_name, past := past)) AS known
FROM specific_terms(
    run_name, method_name, min_score, past := past, proteins := proteins, only_unknown := only_unknown, aspect_name := aspect_name
)
WHERE aspect = coalesce(aspect_name, aspect)
QUALIFY row_number() OVER (PARTITION BY protein ORDER BY score DESC, term) <= per_protein;
