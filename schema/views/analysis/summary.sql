-- `ppidb analyze`: the inputs of a dataset.
CREATE MACRO analyze_inputs(dataset_name) AS TABLE
SELECT input, input.kind, format, release, n_loaded, n_rejected
FROM input JOIN dependency ON source = input
WHERE dependency.kind = 'dataset' AND name = dataset_name
ORDER BY input.kind DESC, input;

-- `ppidb analyze`: the labelled clusters, best first.
CREATE MACRO analyze_clusters(run_name) AS TABLE
SELECT cluster, size, label, hits, q, members, name, stability, fdr, region, leaders
FROM cluster_label
WHERE run = run_name AND label IS NOT NULL
ORDER BY log10_p, cluster;

-- The AUPR of prior in the default model's trial, if that hid the same proteins as the run's evaluation, and
-- prior has none of its own. A trial hides the first of the ten folds that the seed 1 deals.
CREATE MACRO prior_in_trial(run_name) AS TABLE
SELECT 'prior' AS method, prior_aupr AS aupr
FROM model_fit
WHERE method = default_method()
    AND dataset IN (SELECT dataset FROM run WHERE run = run_name)
    AND n_queries = (SELECT count(*) FROM evaluation_fold WHERE run = run_name)
    AND EXISTS (FROM evaluation_design WHERE run = run_name AND folds = 10 AND seed = 1)
    AND NOT EXISTS (FROM evaluation_stratum WHERE run = run_name AND test = 'folds' AND method = 'prior');

-- `ppidb analyze`: each method's accuracy on hidden proteins.
CREATE MACRO analyze_accuracy(run_name) AS TABLE
SELECT method, aupr, fmax, smin, auc, coverage, aupr_se, fmax_se FROM evaluate_overall(run_name)
UNION ALL BY NAME
FROM prior_in_trial(run_name)
ORDER BY aupr DESC, method;

-- `ppidb analyze`: the best new term of each gene product with no known function, at the rate
-- that `predict --unknown` states.
CREATE MACRO analyze_predictions(run_name) AS TABLE
FROM predict(run_name, only_unknown := true)
QUALIFY row_number() OVER (PARTITION BY protein ORDER BY score DESC, term) = 1
ORDER BY score DESC, protein;

-- `ppidb analyze`: what each further source adds.
CREATE MACRO analyze_sources(run_name) AS TABLE
SELECT * EXCLUDE (method) FROM export_sources(run_name) WHERE method = default_method();
