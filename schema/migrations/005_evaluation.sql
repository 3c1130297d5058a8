-- One row per (run): how its proteins were hidden for evaluation.
CREATE TABLE evaluation_design (
    run VARCHAR NOT NULL,
    folds INTEGER NOT NULL,  -- Number of folds; 0 for leave-one-out.
    seed BIGINT NOT NULL  -- Seed of the assignment to folds.
);

-- One row per (run, protein): the fold of each query, a protein with an informative term.
CREATE TABLE evaluation_fold (
    run VARCHAR NOT NULL,
    protein VARCHAR NOT NULL,
    fold INTEGER NOT NULL
);

-- One row per (run, fold, cluster, protein): the clusters that hold a fold's queries, when a graph
-- built from annotations is rebuilt and reclustered without that fold's.
CREATE TABLE fold_member (
    run VARCHAR NOT NULL,
    fold INTEGER NOT NULL,
    cluster INTEGER NOT NULL,  -- Cluster number within the fold's clustering.
    protein VARCHAR NOT NULL
);

-- One row per (dataset, folds, seed): a fit of the calibrated model. The model sees no run, so a
-- dataset's runs share it.
CREATE TABLE model_fit (
    dataset VARCHAR NOT NULL,
    folds INTEGER NOT NULL,  -- Number of folds, each hidden in turn; 1 when nothing was hidden.
    seed BIGINT NOT NULL  -- Seed of the assignment to folds; 0 when nothing was hidden.
);

-- One row per (dataset, folds, seed, protein, term): the calibrated model's probabilities.
CREATE TABLE model_score (
    dataset VARCHAR NOT NULL,
    folds INTEGER NOT NULL,  -- As in model_fit.
    seed BIGINT NOT NULL,  -- As in model_fit.
    protein VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    score DOUBLE NOT NULL,  -- Probability that the protein has the term.
    n_above SMALLINT NOT NULL  -- The protein's terms that score higher.
);

-- One row per (run, test, method, split, stratum): what there was to find.
CREATE TABLE evaluation_stratum (
    run VARCHAR NOT NULL,
    test VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    split VARCHAR NOT NULL,
    stratum VARCHAR NOT NULL,
    n_queries BIGINT NOT NULL,  -- Proteins with a term to find.
    n_true BIGINT NOT NULL,  -- Their true terms.
    n_false BIGINT NOT NULL,  -- Their other pairs with a term.
    information DOUBLE NOT NULL  -- Bits in the true terms.
);

-- One row per (run, test, method, split, stratum, score): what lowering the threshold to this
-- score adds. Every measure of accuracy is a running sum of these.
CREATE TABLE evaluation_total (
    run VARCHAR NOT NULL,
    test VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    split VARCHAR NOT NULL,
    stratum VARCHAR NOT NULL,
    score DOUBLE NOT NULL,  -- A score that some held-out prediction has.
    n_true BIGINT NOT NULL,  -- Right predictions with this score.
    n_false BIGINT NOT NULL,  -- Wrong ones.
    information_true DOUBLE NOT NULL,  -- Bits in the right ones.
    information_false DOUBLE NOT NULL,  -- Bits in the wrong ones.
    n_covered BIGINT NOT NULL,  -- Queries whose best score this is.
    precision_change DOUBLE NOT NULL,  -- Change in the sum of the queries' precisions.
    recall_change DOUBLE NOT NULL  -- Change in the sum of their recalls.
);

-- One row per (run, test, method, split, stratum, tenth): predictions by their share of the
-- query's highest score.
CREATE TABLE omega_total (
    run VARCHAR NOT NULL,
    test VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    split VARCHAR NOT NULL,
    stratum VARCHAR NOT NULL,
    tenth INTEGER NOT NULL,  -- The share is above tenth/10, and at most a tenth more.
    n_true BIGINT NOT NULL,  -- Right predictions.
    n_false BIGINT NOT NULL  -- Wrong ones.
);
