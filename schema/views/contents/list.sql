-- `ppidb list`: the inputs.
CREATE MACRO contents_inputs() AS TABLE
SELECT input, input.kind, format, release, n_loaded, n_rejected
FROM input JOIN catalog ON catalog.kind = 'input' AND name = input
ORDER BY position;

-- `ppidb list`: the datasets.
CREATE MACRO contents_datasets() AS TABLE
SELECT dataset, networks, annotations, n_proteins, n_interactions, n_annotated
FROM dataset JOIN dataset_summary USING (dataset)
ORDER BY dataset;

-- `ppidb list`: the runs, the latest last.
CREATE MACRO contents_runs() AS TABLE
SELECT run, dataset, algorithm, graph, n_clusters, largest, created_at
FROM run JOIN run_size USING (run) JOIN catalog ON kind = 'run' AND name = run
ORDER BY position;

-- `ppidb list`: the tables in the schema omics.
CREATE MACRO contents_omics() AS TABLE
SELECT table_name AS "table", estimated_size AS n_rows, column_count AS n_columns
FROM duckdb_tables()
WHERE database_name = current_database() AND schema_name = 'omics'
ORDER BY table_name;
