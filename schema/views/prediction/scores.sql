-- One row per (run, method, protein, term): each protein's 100 best terms. No row contradicts a
-- NOT annotation. A learned method is here once it has been fitted to the run's dataset.
--   score: From 0 to 1. A vote is carriers ÷ (annotated voters + 1); calibrated is a probability.
--   known: The protein is already annotated with the term.
--   rank: 1 for the protein's best term. Of equal scores, the commoner term comes first.
CREATE VIEW prediction AS
WITH ranked AS (
    -- Only a protein's own terms can score lower, or be ruled out, so its 100 best lie within
    -- that many more of its ballot's best.
    SELECT
        ballot_score.*,
        row_number() OVER (
            PARTITION BY run, method, ballot
            ORDER BY greatest(score_if_new, score_if_known) DESC, n_proteins DESC, term
        ) AS place
    FROM ballot_score JOIN term_frequency USING (dataset, term)
    WHERE NOT heldout
),
allowance AS (
    SELECT dataset, protein, n_informative, 100 + count(term) AS allowance
    FROM protein LEFT JOIN protein_negation USING (dataset, protein)
    GROUP BY dataset, protein, n_informative
),
reach AS (
    SELECT run, method, dataset, protein, ballot, allowance + n_informative AS reach
    FROM ballot JOIN allowance USING (dataset, protein)
    WHERE NOT heldout
),
candidate AS (
    SELECT run, method, dataset, protein, term, score_if_new, score_if_known
    FROM (SELECT *, unnest(range(1, reach + 1)) AS place FROM reach)
    JOIN ranked USING (run, method, dataset, ballot, place)
    UNION ALL
    SELECT run, method, dataset, protein, term, score, score
    FROM run JOIN model_score USING (dataset) JOIN allowance USING (dataset, protein)
    WHERE folds = 1 AND n_above < allowance
),
scored AS (
    SELECT
        run, method, dataset, protein, term,
        informative IS NOT NULL AS known,
        CASE WHEN known THEN score_if_known ELSE score_if_new END AS raw_score
    FROM (SELECT * FROM candidate ANTI JOIN protein_negation USING (dataset, protein, term))
    LEFT JOIN protein_term USING (dataset, protein, term)
)
SELECT
    run,
    method,
    protein,
    term,
    term_name,
    aspect,
    CASE WHEN scaled THEN raw_score / max(raw_score) OVER best ELSE raw_score END AS score,
    known,
    row_number() OVER best AS rank
FROM scored JOIN term_frequency USING (dataset, term) LEFT JOIN vote_method USING (method)
WHERE raw_score > 0
WINDOW best AS (PARTITION BY run, method, protein ORDER BY raw_score DESC, n_proteins DESC, term)
QUALIFY rank <= 100;
