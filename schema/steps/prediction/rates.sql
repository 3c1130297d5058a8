-- The rates of one list. A learned method has the same for every run of a dataset, so any $run serves.
INSERT INTO model_rate (
    dataset, method, min_score, per_protein, only_unknown, known, aspect, score_from, score_below, n_tested,
    share_right, share_low, share_high, share_by_chance
)
SELECT
    $dataset, $method, $min_score, $per_protein, $only_unknown, known, aspect, score_from, score_below, n_tested,
    share_right, share_low, share_high, share_by_chance
FROM back_test_rates($run, $method, $min_score::DOUBLE, $per_protein, NULL::VARCHAR, $only_unknown);
