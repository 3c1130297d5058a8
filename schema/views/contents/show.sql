-- `ppidb show INPUT`: its file, format and counts.
CREATE MACRO show_input(input_name) AS TABLE
SELECT input.*, ppidb_version, created_at
FROM input JOIN catalog ON catalog.kind = 'input' AND name = input
WHERE input = input_name;

-- `ppidb show INPUT`: why rows were rejected.
CREATE MACRO show_reasons(input_name) AS TABLE
SELECT reason, count(*) AS n FROM rejected_row WHERE input = input_name GROUP BY reason ORDER BY n DESC, reason;

-- `ppidb show INPUT`: those rows.
CREATE MACRO show_rejected(input_name) AS TABLE
SELECT line, reason, text FROM rejected_row WHERE input = input_name ORDER BY line;

-- `ppidb show DATASET`: its inputs and filters.
CREATE MACRO show_dataset(dataset_name) AS TABLE
FROM dataset WHERE dataset = dataset_name;

-- `ppidb show DATASET`: the network's size and shape.
CREATE MACRO show_network(dataset_name) AS TABLE
SELECT * EXCLUDE (dataset) FROM network_statistics WHERE dataset = dataset_name;

-- `ppidb show DATASET`: how much each of its networks counts.
CREATE MACRO show_merging(dataset_name) AS TABLE
SELECT * EXCLUDE (dataset) FROM network_weight WHERE dataset = dataset_name ORDER BY weight DESC, network;

-- GO's abbreviations among the reasons of dataset_exclusion, spelt out.
CREATE MACRO reason_meaning(reason) AS CASE reason
    WHEN 'ND' THEN 'no data: curators found nothing known'
    WHEN 'NOT' THEN 'the gene is stated not to have the term'
END;

-- `ppidb show DATASET`: what it left out.
CREATE MACRO show_left_out(dataset_name) AS TABLE
SELECT subject, reason, n, reason_meaning(reason) AS meaning FROM dataset_exclusion
WHERE dataset = dataset_name ORDER BY subject DESC, n DESC, reason;

-- `ppidb show DATASET`: how many names matched in each way.
CREATE MACRO show_matching(dataset_name) AS TABLE
SELECT matched_by, count(*) AS n FROM name_match WHERE dataset = dataset_name GROUP BY ALL ORDER BY n DESC, matched_by;

-- `ppidb show DATASET`: the terms from each source.
CREATE MACRO show_sources(dataset_name) AS TABLE
SELECT source, count(*) AS n_terms, count(*) FILTER (informative) AS n_informative
FROM term_frequency WHERE dataset = dataset_name
GROUP BY source
ORDER BY n_terms DESC, source;

-- `ppidb show DATASET`: its hubs.
CREATE MACRO show_hubs(dataset_name) AS TABLE
SELECT protein, symbol, degree, clustering_coefficient
FROM protein_statistics
WHERE dataset = dataset_name AND is_hub
ORDER BY degree DESC, protein;

-- `ppidb show DATASET`: the graphs that its runs have used.
CREATE MACRO show_graphs(dataset_name) AS TABLE
SELECT * EXCLUDE (dataset) FROM graph_summary WHERE dataset = dataset_name ORDER BY graph;

-- `ppidb show DATASET`: how each name matched, the failures first.
CREATE MACRO show_names(dataset_name) AS TABLE
SELECT * EXCLUDE (dataset) FROM name_match
WHERE dataset = dataset_name
ORDER BY product IS NOT NULL, name = protein, matched_by, name;

-- `ppidb show RUN`: how it was made.
CREATE MACRO show_run(run_name) AS TABLE
SELECT run.*, created_at FROM run JOIN catalog ON kind = 'run' AND name = run WHERE run = run_name;

-- `ppidb show RUN`: its clusters and terms in numbers.
CREATE MACRO show_summary(run_name) AS TABLE
SELECT * EXCLUDE (run, dataset, algorithm, graph) FROM run_summary WHERE run = run_name;

-- `ppidb show RUN`: the settings of its tests.
CREATE MACRO show_enrichment(run_name) AS TABLE
SELECT * EXCLUDE (run) FROM enrichment_setting WHERE run = run_name;

-- `ppidb show RUN`: its accuracy on hidden proteins.
CREATE MACRO show_evaluation(run_name) AS TABLE
SELECT * EXCLUDE (run) FROM evaluation WHERE run = run_name ORDER BY aupr DESC, method;
