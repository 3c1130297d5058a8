-- One row per (run, test, method, split, stratum, score): the result of predicting every pair that
-- scores at least this. These are the points of the exact ROC and precision–recall curves.
--   score: The threshold. An evaluation by ppidb 0.2.0 also has rows below 0, for the pairs that the
--     model left unscored; f, s and coverage are NULL there.
--   n_true: Right predictions with exactly this score.
--   n_false: Wrong ones.
--   precision: Share of predictions that are right, pooled over queries.
--   recall: Share of true pairs that are predicted, pooled over queries.
--   false_positive_rate: Share of false pairs that are predicted.
--   f: CAFA's F: precision averaged over queries with a prediction, recall over all queries.
--   s: CAFA's semantic distance, from the bits missed and wrongly predicted for the mean query.
--   coverage: Share of queries with a prediction.
CREATE VIEW score_curve AS
WITH running AS (
    SELECT
        run, test, method, split, stratum, score, n_true, n_false,
        sum(n_true) OVER falling AS true_positives,
        sum(n_false) OVER falling AS false_positives,
        sum(information_true) OVER falling AS information_found,
        sum(information_false) OVER falling AS misinformation,
        sum(n_covered) OVER falling AS covered,
        sum(precision_change) OVER falling / covered AS mean_precision,
        sum(recall_change) OVER falling AS recall_sum
    FROM evaluation_total
    WINDOW falling AS (PARTITION BY run, test, method, split, stratum ORDER BY score DESC)
)
SELECT
    run, test, method, split, stratum, score, running.n_true AS n_true, running.n_false AS n_false,
    true_positives / (true_positives + false_positives) AS precision,
    true_positives / truth.n_true AS recall,
    false_positives / nullif(truth.n_false, 0) AS false_positive_rate,
    CASE WHEN score < 0 THEN NULL WHEN true_positives = 0 THEN 0
        ELSE 2 / (1 / mean_precision + n_queries / recall_sum) END AS f,
    CASE WHEN score > 0 THEN sqrt((information - information_found) ** 2 + misinformation ** 2) / n_queries END AS s,
    CASE WHEN score > 0 THEN covered / n_queries END AS coverage
FROM running JOIN evaluation_stratum truth USING (run, test, method, split, stratum);

-- One row per (run, test, method, split, stratum, threshold): Trivodaliev's ROC. A term is
-- predicted when its score over the query's highest is strictly above the threshold.
--   threshold: The paper's ω: 0, 0.1, …, 0.9.
--   sensitivity: Share of true pairs that are predicted.
--   false_positive_rate: Share of false pairs that are predicted.
CREATE VIEW omega_curve AS
WITH point AS (SELECT *, unnest(range(10)) AS tenth FROM evaluation_stratum)
SELECT
    run, test, method, split, stratum,
    tenth / 10 AS threshold,
    coalesce(sum(found.n_true) OVER falling, 0) / point.n_true AS sensitivity,
    coalesce(sum(found.n_false) OVER falling, 0) / nullif(point.n_false, 0) AS false_positive_rate
FROM point LEFT JOIN omega_total found USING (run, test, method, split, stratum, tenth)
WINDOW falling AS (PARTITION BY run, test, method, split, stratum ORDER BY tenth DESC);

-- One row per (run, method, threshold): Trivodaliev's ROC, for all hidden proteins together. A term is
-- predicted when its score, divided by the protein's highest, is strictly above the threshold.
--   threshold: The paper's ω: 0, 0.1, …, 0.9.
--   sensitivity: Share of true pairs that are predicted.
--   false_positive_rate: Share of false pairs that are predicted.
CREATE VIEW roc AS
SELECT run, method, threshold, sensitivity, false_positive_rate
FROM omega_curve
WHERE test = 'folds' AND split = 'all';

-- One row per (run, test, method, split, stratum): accuracy, also by aspect, degree, fold and lot.
-- Pairs are pooled. Those without a score tie at zero.
--   n_queries: Proteins with a term to find.
--   auc: Exact area under the ROC curve.
--   auc_omega: Trivodaliev's area, through the ROC points at ω = 0, 0.1, …, 0.9, (0, 0) and (1, 1).
--   aupr: Average precision.
--   fmax: The best of CAFA's F.
--   smin: The least of CAFA's semantic distance, in bits of information accretion. Predicting nothing counts.
--   coverage: Share of queries with any prediction.
CREATE VIEW accuracy AS
WITH exact AS (
    SELECT
        run, test, method, split, stratum,
        -- Each wrong prediction is outranked by the right ones above it, and by half of its ties.
        sum(n_false * recall) AS recall_at_false,
        sum(n_false::DOUBLE * n_true) / 2 AS tied_pairs,
        sum(n_true * precision) AS precision_at_true,
        max(recall) AS last_recall,
        max(false_positive_rate) AS last_rate,
        max(f) AS fmax,
        min(s) AS smin,
        max(coverage) AS coverage
    FROM score_curve
    GROUP BY run, test, method, split, stratum
),
trapezoid AS (
    SELECT
        *,
        (false_positive_rate - lag(false_positive_rate, 1, 0) OVER falling)
            * (sensitivity + lag(sensitivity, 1, 0) OVER falling) / 2
        + CASE WHEN threshold = 0 THEN (1 - false_positive_rate) * (1 + sensitivity) / 2 ELSE 0 END
            AS area
    FROM omega_curve
    WINDOW falling AS (PARTITION BY run, test, method, split, stratum ORDER BY threshold DESC)
)
SELECT
    run, test, method, split, stratum, n_queries,
    CASE WHEN n_false > 0 THEN
        coalesce((recall_at_false - tied_pairs / n_true) / n_false, 0)
        + (1 - coalesce(last_rate, 0)) * (1 + coalesce(last_recall, 0)) / 2
    END AS auc,
    auc_omega,
    coalesce(precision_at_true / n_true, 0)
        + (1 - coalesce(last_recall, 0)) * n_true / (n_true + n_false) AS aupr,
    coalesce(fmax, 0) AS fmax,
    least(smin, information / n_queries) AS smin,
    coalesce(coverage, 0) AS coverage
FROM evaluation_stratum
LEFT JOIN exact USING (run, test, method, split, stratum)
JOIN (
    SELECT run, test, method, split, stratum, sum(area) AS auc_omega FROM trapezoid GROUP BY ALL
) USING (run, test, method, split, stratum);

-- One row per (run, test, method) that was evaluated on only some of its folds: the standard errors, from the
-- scatter among ten random lots of the hidden proteins.
--   aupr_se: That of aupr.
--   fmax_se: That of fmax.
CREATE VIEW sampling_error AS
SELECT run, test, method, stddev_samp(aupr) / sqrt(count(*)) AS aupr_se, stddev_samp(fmax) / sqrt(count(*)) AS fmax_se
FROM accuracy
WHERE split = 'lot'
GROUP BY run, test, method;

-- One row per (run, method) that was evaluated: accuracy on hidden proteins.
--   n_queries: Hidden proteins, each with an informative term.
--   auc: Exact area under the ROC curve.
--   auc_omega: Trivodaliev's ten-threshold area.
--   aupr: Average precision, pooled over queries and terms.
--   fmax: The best of CAFA's protein-centric F.
--   smin: The least of CAFA's semantic distance, in bits of information accretion.
--   coverage: Share of queries with any prediction.
--   aupr_se: The standard error of aupr, from ten random parts of the hidden proteins; NULL where every fold was hidden.
--   fmax_se: That of fmax.
CREATE VIEW evaluation AS
SELECT run, method, n_queries, auc, auc_omega, aupr, fmax, smin, coverage, aupr_se, fmax_se
FROM accuracy LEFT JOIN sampling_error USING (run, test, method)
WHERE test = 'folds' AND split = 'all';
