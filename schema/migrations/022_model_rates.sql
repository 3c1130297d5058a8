-- One row per (dataset, method, min_score, per_protein, only_unknown, known, aspect, score_from): a row of
-- back_test_rates, for the options that `predict` takes by default.
CREATE TABLE model_rate (
    dataset VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    min_score DOUBLE NOT NULL,  -- The lowest score that is listed.
    per_protein INTEGER NOT NULL,  -- The most terms that are listed for a protein.
    only_unknown BOOLEAN NOT NULL,  -- Only proteins with no informative term are listed.
    known BOOLEAN NOT NULL,  -- The rate is for proteins that have one.
    aspect VARCHAR NOT NULL,
    score_from DOUBLE NOT NULL,  -- It is for scores of at least this.
    score_below DOUBLE NOT NULL,  -- And of less than this.
    n_tested BIGINT NOT NULL,  -- The back-test's rows behind it.
    share_right DOUBLE NOT NULL,  -- The share of those that were confirmed.
    share_low DOUBLE NOT NULL,  -- The lower end of its 95% interval.
    share_high DOUBLE NOT NULL,  -- The upper end.
    share_by_chance DOUBLE NOT NULL  -- The share that would be confirmed by chance.
);

COMMENT ON COLUMN model_score.score IS 'From 0 to 1, to three decimals. Scores below 0.005 are not stored.';
COMMENT ON COLUMN list_term.ancestors IS 'The term''s ancestors. They may be left out where it has only one hit.';
