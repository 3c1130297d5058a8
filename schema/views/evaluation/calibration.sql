-- The start of the tenth of the scale in which a score lies. 1 is in the last.
CREATE MACRO score_band(score) AS least(floor(score * 10 + 1e-9), 9) / 10;

-- One row per (run, test, method, split, stratum, score_from): how often hidden proteins had
-- the terms that were predicted, in each tenth of the scale that has any. It says nothing of new terms.
--   score_from: The scores are at least this, and less than a tenth more (1 is in the last).
--   n: Predictions.
--   mean_score: Their mean score.
--   share_right: The share that were right.
CREATE VIEW calibration AS
SELECT
    run, test, method, split, stratum,
    score_band(score) AS score_from,
    sum(n_true + n_false)::BIGINT AS n,
    sum(score * (n_true + n_false)) / n AS mean_score,
    sum(n_true) / n AS share_right
FROM evaluation_total
WHERE score > 0
GROUP BY run, test, method, split, stratum, score_from;
