CREATE MACRO default_method() AS 'calibrated';
CREATE MACRO most_new_terms() AS 100;

-- The rows of the view prediction, but for some that score under least_score, which are not even ranked.
-- With only_bare, the same goes for the proteins that have an informative term. With only_learned, no vote is
-- counted, which the planner would not conclude from a filter on the method.
CREATE MACRO scored_terms(least_score, only_bare := false, only_learned := false) AS TABLE
WITH
-- Only a protein's own terms can score lower, or be ruled out, so its best new ones lie within
-- that many more of its voter set's best.
max_rank AS NOT MATERIALIZED (
    SELECT dataset, protein, n_informative, most_new_terms() + n_informative + count(term) AS max_rank
    FROM protein LEFT JOIN protein_negation USING (dataset, protein)
    WHERE n_informative = 0 OR NOT only_bare
    GROUP BY dataset, protein, n_informative
),
own_terms AS NOT MATERIALIZED (SELECT dataset, protein, list(term) AS terms FROM protein_term WHERE informative AND NOT only_bare GROUP BY ALL),
target AS NOT MATERIALIZED (
    SELECT run AS own_run, method AS own_method, voter_set AS own, dataset, protein FROM protein_voter_set WHERE NOT heldout
),
-- Through lateral joins, a filter on the protein leaves the other proteins' voter sets uncounted.
new_vote AS NOT MATERIALIZED (
    SELECT own_run AS run, own_method AS method, dataset, protein, term, score_if_new
    FROM (SELECT *, unnest(range(1, max_rank + 1)) AS place FROM target JOIN max_rank USING (dataset, protein))
    JOIN LATERAL (
        SELECT term, score_if_new, row_number() OVER (
            ORDER BY greatest(score_if_new, score_if_known) DESC, n_proteins DESC, term
        ) AS place
        FROM scores_of(own_run, own_method, own) JOIN term_frequency USING (dataset, term)
        WHERE NOT heldout
    ) USING (place)
),
scored AS (
    SELECT run, method, dataset, protein, term, false AS known, score_if_new AS raw_score
    FROM new_vote ANTI JOIN protein_term USING (dataset, protein, term)
    WHERE NOT only_learned
    UNION ALL
    SELECT own_run, own_method, dataset, protein, term, true, score_if_known
    FROM (SELECT * EXCLUDE (terms), unnest(terms) AS term FROM target JOIN own_terms USING (dataset, protein))
    JOIN LATERAL (SELECT term, score_if_known FROM scores_of(own_run, own_method, own) WHERE NOT heldout) USING (term)
    WHERE NOT only_learned
    UNION ALL
    SELECT run, method, dataset, protein, term, informative IS NOT NULL, score
    FROM (SELECT run, dataset FROM run)
    JOIN model_fit USING (dataset)
    JOIN model_score USING (dataset, method, folds, seed)
    JOIN max_rank USING (dataset, protein)
    LEFT JOIN (FROM protein_term WHERE informative) USING (dataset, protein, term)
    WHERE folds = 1 AND score >= least_score AND beats_prior IS NOT false AND (informative OR n_above < max_rank AND copied IS NOT true)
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
FROM (FROM scored ANTI JOIN protein_negation USING (dataset, protein, term))
JOIN term_frequency USING (dataset, term)
LEFT JOIN vote_method USING (method)
WHERE raw_score > 0 AND (raw_score >= least_score OR scaled)
WINDOW best AS (PARTITION BY run, method, protein ORDER BY raw_score DESC, n_proteins DESC, term)
QUALIFY known OR sum((NOT known)::INTEGER) OVER (best ROWS UNBOUNDED PRECEDING) <= most_new_terms();

-- One row per (run, method, protein, term): each protein's 100 best new terms, beside the known ones
-- that get a score. No row contradicts a NOT annotation. A learned method is here once it has been
-- fitted to the run's dataset, unless it does not clearly beat prior. For the rate that may be quoted,
-- select from `predict(run)` instead, which has share_right.
--   score: From 0 to 1, for ranking only: it is not the chance that the term is right. A vote is carriers ÷ (annotated voters + 1).
--   known: The protein is already annotated with the term.
--   rank: 1 for the protein's best term. Of equal scores, the commoner term comes first.
CREATE VIEW prediction AS FROM scored_terms(0);

-- One row per (run, method, protein, term): the new terms that `prediction` would hold with the
-- annotations rolled back. A method is here once `ppidb predict` has listed its terms.
--   score: As in prediction.
CREATE VIEW past_prediction AS
SELECT run, method, protein, term, score FROM (SELECT run, dataset FROM run) JOIN model_back_test USING (dataset)
UNION ALL
SELECT run, method, protein, term, score FROM vote_back_test;
