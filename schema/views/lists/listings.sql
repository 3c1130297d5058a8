-- Some lists' rows of gene_list. n_left_out are the genes that are not tested for terms, since they have none and the list
-- has no background.
CREATE MACRO list_sizes(list_names) AS TABLE
SELECT gene_list.*, n_genes - list_size AS n_left_out
FROM gene_list JOIN (
    SELECT list, count(DISTINCT identity) AS n_genes FROM list_gene WHERE list_contains(list_names, list) GROUP BY list
) USING (list);

CREATE MACRO summary_of_lists(list_names) AS TABLE
SELECT
    list, dataset, list_size, n_annotated, background, background_size, n_added, n_terms, coalesce(n, 0) AS n_significant,
    n_proteins, n_interactions, expected, p AS p_interactions, run, n_left_out
FROM list_sizes(list_names)
LEFT JOIN list_connectivity USING (list)
LEFT JOIN (SELECT list, count(*) AS n FROM list_tests(list_names) WHERE q < default_fdr() GROUP BY list) USING (list)
ORDER BY list_position(list_names, list);

-- `ppidb hits`: a list's sizes, and whether its genes interact more than their degrees imply.
CREATE MACRO hits_summary(list_name) AS TABLE FROM summary_of_lists([list_name]);

CREATE MACRO genes_of_lists(list_names) AS TABLE
SELECT * EXCLUDE (identity) FROM list_gene WHERE list_contains(list_names, list)
ORDER BY list_position(list_names, list), product IS NOT NULL, name;

-- `ppidb hits`: how each name was matched, the failures first.
CREATE MACRO hits_genes(list_name) AS TABLE FROM genes_of_lists([list_name]);

-- `ppidb show LIST`: as hits_summary.
CREATE MACRO show_list(list_name) AS TABLE FROM hits_summary(list_name);

-- `ppidb show LIST`: as hits_genes.
CREATE MACRO show_genes(list_name) AS TABLE FROM hits_genes(list_name);

-- `ppidb list`: the gene lists, the latest last.
CREATE MACRO contents_lists() AS TABLE
SELECT list, dataset, list_size, background, background_size, run
FROM gene_list LEFT JOIN list_connectivity USING (list) JOIN catalog ON kind = 'list' AND name = list
ORDER BY position;

-- The exported table `list_terms`.
CREATE MACRO export_list_terms(list_name) AS TABLE
SELECT * EXCLUDE ("also") FROM hits_all(list_name) WHERE q < default_fdr();
