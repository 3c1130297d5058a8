-- Every stored result becomes a step in the catalog. schema/steps.toml says which owns each table.

ALTER TABLE ppidb_format ADD COLUMN ppidb_version VARCHAR;  -- The release that defined the views.
ALTER TABLE catalog ADD COLUMN options JSON;  -- Its options, with the defaults filled in.
ALTER TABLE catalog ADD COLUMN version INTEGER DEFAULT 1;  -- Raised by a release that would give another result.
ALTER TABLE model_fit ADD COLUMN method VARCHAR DEFAULT 'calibrated';  -- The learned method.
ALTER TABLE model_score ADD COLUMN method VARCHAR DEFAULT 'calibrated';  -- The learned method.
ALTER TABLE model_fit ADD COLUMN in_turn BOOLEAN;
ALTER TABLE model_score ADD COLUMN in_turn BOOLEAN;
ALTER TABLE evaluation_design ADD COLUMN in_turn BOOLEAN;

COMMENT ON TABLE catalog IS
    'One row per (kind, name): every stored step.';
COMMENT ON COLUMN catalog.kind IS
    'input, dataset or run; or the kind of a result that hangs on them, such as model or permutations.';
COMMENT ON COLUMN catalog.name IS
    'Its name. That of a result is its run, or a JSON array of what it belongs to.';
COMMENT ON TABLE model_fit IS
    'One row per (dataset, method, folds, seed, in_turn): a fit of a learned method. It sees no run, so the runs of a dataset share it.';
COMMENT ON TABLE model_score IS
    'One row per (dataset, method, folds, seed, in_turn, protein, term): the scores of a fit.';

-- One row per (kind, name): the views and macros that ppidb defined, and so may replace.
CREATE TABLE ppidb_definition (
    kind VARCHAR NOT NULL,  -- VIEW, MACRO or MACRO TABLE.
    name VARCHAR NOT NULL  -- Its name.
);

-- One row per (input) that is a table: the dataset whose proteins its column `protein` holds.
CREATE TABLE omics_home (
    input VARCHAR NOT NULL,
    dataset VARCHAR NOT NULL,
    presumed BOOLEAN NOT NULL DEFAULT false  -- ppidb 0.1.0 loaded it, and left no mark to tell it from a remake.
);

-- One row per (input, dataset): a loaded table that is matched to a dataset.
CREATE TABLE omics_link (
    input VARCHAR NOT NULL,
    dataset VARCHAR NOT NULL,
    gene_column VARCHAR,  -- The column that names its genes, where that is known.
    genes_checksum VARCHAR  -- Of the names that it had.
);

-- One row per (input, dataset, protein): the name by which a loaded table measures a protein.
CREATE TABLE omics_match (
    input VARCHAR NOT NULL,
    dataset VARCHAR NOT NULL,
    name VARCHAR NOT NULL,  -- A value of the gene column. The first row that has it counts.
    protein VARCHAR NOT NULL
);

-- One row per (run, other_run) that `compare` has set side by side.
CREATE TABLE run_agreement (
    run VARCHAR NOT NULL,
    other_run VARCHAR NOT NULL,  -- The run that it is compared with.
    shared_proteins INTEGER NOT NULL,  -- Proteins in both, on which they are compared.
    nmi DOUBLE,  -- Normalised mutual information; NULL when clusters overlap.
    overlapping_nmi DOUBLE NOT NULL  -- The measure of Lancichinetti et al. (2009).
);

-- One row per (dataset, algorithm, replicate) of the latest `planted`: one algorithm on one graph.
CREATE TABLE planted_trial (
    dataset VARCHAR NOT NULL,
    algorithm VARCHAR NOT NULL,  -- With the swept value, if there is one.
    replicate INTEGER NOT NULL,  -- From 1.
    place INTEGER NOT NULL,  -- The order in which the algorithms were given.
    nmi DOUBLE,  -- As in run_agreement, between the planted and the found clusters.
    overlapping_nmi DOUBLE NOT NULL,  -- As in run_agreement.
    n_planted INTEGER NOT NULL,  -- Communities planted.
    n_found INTEGER NOT NULL  -- Clusters found.
);

INSERT INTO ppidb_definition
SELECT 'VIEW', unnest([
    'protein_alias', 'neighbour', 'protein_statistics', 'degree_distribution', 'network_component',
    'dataset_summary', 'network_statistics', 'graph_edge', 'graph_summary', 'background_protein',
    'background_term', 'tested_term', 'tested_member', 'tested_run', 'enrichment',
    'enriched_protein', 'cluster_top_term', 'cluster_label', 'cluster_entropy', 'run_entropy',
    'run_size', 'run_summary', 'vote_method', 'vote_subject', 'vote_cluster', 'ballot',
    'ballot_voter', 'ballot_score', 'prediction', 'heldout_prediction', 'score_curve', 'omega_curve',
    'roc', 'accuracy', 'evaluation', 'calibration', 'cut_criteria', 'known_complex',
    'complex_overlap', 'cluster_complex', 'complex_spread', 'complex_recovery',
    'perturbation_summary', 'cluster_stability', 'retention_summary', 'flagged_edge_cuts'
])
UNION ALL
SELECT 'MACRO', unnest([
    'log_choose', 'hypergeom_log_pmf', 'hypergeom_cells', 'hypergeom_upper_tail',
    'hypergeom_log_tail', 'refuse', 'without_isoform', 'bare_name', 'organism', 'method_family',
    'log_erfc', 'vote_score'
])
UNION ALL
SELECT 'MACRO TABLE', unnest([
    'term_closure', 'shortlist', 'complex_term', 'shared_proteins', 'cluster_matches', 'cluster_scores'
]);

UPDATE model_fit SET in_turn = folds > 1;
UPDATE model_score SET in_turn = folds > 1;
UPDATE evaluation_design SET in_turn = folds > 1;

-- The options of inputs, datasets and runs. Merging a patch drops the keys that are null in it.
UPDATE catalog SET options = given.options
FROM (
    SELECT 'input' AS kind, input AS name,
        json_merge_patch(
            -- A GPI file may have been given as annotations, so its kind is left open.
            json_object('kind', CASE WHEN format <> 'gpi' THEN kind END, 'checksum', checksum), options
        ) AS options
    FROM input
    UNION ALL
    SELECT 'dataset', dataset, json_merge_patch(filters, json_object(
        'networks', networks, 'evidence_networks', evidence_networks, 'ontology', ontology,
        'annotations', annotations, 'aliases', aliases
    ))
    FROM dataset
    UNION ALL
    SELECT 'run', run, CASE
        WHEN carried_from IS NOT NULL THEN json_object()
        ELSE json_object('algorithm', algorithm, 'graph', graph, 'parameters', parameters, 'seed', seed)
    END
    FROM run
) given
WHERE catalog.kind = given.kind AND catalog.name = given.name;

INSERT INTO omics_home SELECT input, options->>'dataset', true FROM input WHERE kind = 'table';

-- A table whose dataset was replaced after it was loaded waits to be matched again.
INSERT INTO omics_link (input, dataset)
SELECT input, dataset
FROM omics_home
JOIN catalog loaded ON loaded.kind = 'input' AND loaded.name = input
JOIN catalog prepared ON prepared.kind = 'dataset' AND prepared.name = dataset
WHERE prepared.created_at <= loaded.created_at;

-- Term statistics hold only under the settings that they were counted with, and q stood in for p_fwer.
UPDATE cut_profile SET terms_per_protein = NULL
WHERE run IN (SELECT run FROM enrichment_setting WHERE significance = 'p_fwer');

CREATE TEMP TABLE old_perturbation AS
SELECT
    run,
    settings,
    (SELECT input FROM input WHERE input = (settings->>'prey') AND checksum = (settings->>'prey_checksum')) AS prey,
    significance <> 'p_fwer'
    AND [settings->>'background', settings->>'background_checksum', settings->>'significance']
        IS NOT DISTINCT FROM [background, background_checksum, significance]
    AND [settings->>'min_term_size', settings->>'max_term_size', settings->>'alpha']::DOUBLE[]
        IS NOT DISTINCT FROM [min_term_size, max_term_size, alpha]::DOUBLE[] AS terms_hold,
    json_merge_patch(settings, '{"background": null, "background_checksum": null, "min_term_size": null,
        "max_term_size": null, "significance": null, "alpha": null}') AS options
FROM perturbation JOIN enrichment_setting USING (run);

UPDATE perturbation_replicate
SET statistics = map_from_entries(list_filter(map_entries(statistics), lambda entry: entry.key NOT IN (
    'n_significant', 'terms_per_cluster', 'terms_per_protein', 'mean_depth', 'clusters_without_terms'
)))
WHERE run IN (SELECT run FROM old_perturbation WHERE NOT terms_hold);

-- Each other result, with its sources as pairs of a kind and a name.
CREATE TEMP TABLE old_step (kind VARCHAR, name VARCHAR, options JSON, sources VARCHAR[][]);

INSERT INTO old_step
SELECT 'omics_match', json_array(input, dataset), '{}', [['input', input], ['dataset', dataset]]
FROM omics_link;

INSERT INTO old_step
SELECT DISTINCT 'graph', json_array(dataset, graph), '{}', [['dataset', dataset]] FROM computed_edge;

INSERT INTO old_step
SELECT 'removal_order', run, json_object('length', max(n_removed)), [['run', run]]
FROM cut_profile
GROUP BY run;

INSERT INTO old_step
SELECT
    'cut_terms', run, json_object('cuts', list(n_removed ORDER BY n_removed)),
    [['run', run], ['background', run], ['term_sizes', run], ['significance', run]]
FROM cut_profile
WHERE terms_per_protein IS NOT NULL
GROUP BY run;

INSERT INTO old_step
SELECT
    'background', run, json_object('background', background, 'checksum', background_checksum),
    [['run', run], ['input', input]]
FROM enrichment_setting LEFT JOIN input ON input = background AND checksum = background_checksum
WHERE background <> 'all';

INSERT INTO old_step
SELECT 'term_sizes', run, json_object('least', min_term_size, 'most', max_term_size), [['run', run]]
FROM enrichment_setting
WHERE min_term_size > 1 OR max_term_size IS NOT NULL;

INSERT INTO old_step
SELECT
    'permutations', run, json_object('rounds', permutations, 'seed', permutation_seed),
    [['run', run], ['background', run], ['term_sizes', run]]
FROM enrichment_setting
WHERE permutations > 0;

INSERT INTO old_step
SELECT
    'significance', run, json_object('significance', significance, 'alpha', alpha),
    [['run', run], ['permutations', CASE WHEN significance = 'p_fwer' AND permutations > 0 THEN run END]]
FROM enrichment_setting
WHERE significance <> 'q' OR alpha <> 0.05;

INSERT INTO old_step
SELECT 'model', json_array(dataset, method, folds, seed, in_turn), '{}', [['dataset', dataset]]
FROM model_fit;

INSERT INTO old_step
SELECT 'folds', run, json_object('folds', folds, 'seed', seed, 'in_turn', in_turn), [['run', run]]
FROM evaluation_design;

INSERT INTO old_step
SELECT DISTINCT 'evaluation', json_array(run, test, method), '{}', [
    ['run', run],
    CASE WHEN test = 'folds' THEN ['folds', run] ELSE ['dataset', test] END,
    ['model', CASE
        WHEN method <> 'calibrated' THEN NULL
        WHEN test = 'folds' THEN json_array(dataset, method, folds, design.seed, in_turn)::VARCHAR
        ELSE json_array(dataset, method, 1, 0, false)::VARCHAR
    END]
]
FROM evaluation_stratum JOIN run USING (run) LEFT JOIN evaluation_design design USING (run);

INSERT INTO old_step
SELECT DISTINCT 'complexes', json_array(dataset, complexes), '{}', [['dataset', dataset], ['input', complexes]]
FROM complex_protein;

INSERT INTO old_step
SELECT
    'pairing', json_array(run, complexes), '{}',
    [['run', run], ['complexes', json_array(dataset, complexes)::VARCHAR]]
FROM complex_pairing JOIN run USING (run);

INSERT INTO old_step
SELECT 'perturbation', run, options, [['run', run], ['input', prey]] FROM old_perturbation
UNION ALL
SELECT
    'perturbation_terms', run, options,
    [['run', run], ['input', prey], ['background', run], ['term_sizes', run], ['significance', run]]
FROM old_perturbation
WHERE terms_hold;

INSERT INTO dependency
SELECT kind, name, source[1], source[2]
FROM (SELECT kind, name, unnest(sources) AS source FROM old_step)
WHERE source[2] IS NOT NULL;

-- When these were made was not recorded, so they take the time of their run, dataset or input.
INSERT INTO catalog (kind, name, fingerprint, ppidb_version, created_at, position, options)
SELECT
    old_step.kind, old_step.name, sha256(made_from.fingerprint || old_step.options::VARCHAR),
    made_from.ppidb_version, made_from.created_at, made_from.position, old_step.options
FROM old_step JOIN catalog made_from ON made_from.kind = sources[1][1] AND made_from.name = sources[1][2];

DROP TABLE old_step;
DROP TABLE old_perturbation;

-- Mark the loaded tables. One of another shape or length was made by hand.
SELECT format(
    'COMMENT ON TABLE omics."{}" IS ''Loaded by ppidb as the input {}.''', input, replace(input, '''', '''''')
)
FROM input JOIN duckdb_tables() ON table_name = input
WHERE kind = 'table' AND database_name = current_database() AND schema_name = 'omics'
    AND estimated_size = n_loaded
    AND table_oid IN (SELECT table_oid FROM duckdb_columns() WHERE column_name = 'protein_match');
