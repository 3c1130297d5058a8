-- Store the list $name, of the input $input, from what terms.sql has counted.
INSERT INTO list_gene (list, name, symbol, identity, product, protein, matched_by, was_added)
SELECT $name, name, symbol, identity, product, protein, matched_by, was_added FROM placed_name WHERE input = $input;

-- Ancestors serve to choose the leading terms, which have two hits or more.
INSERT INTO list_term (list, term, term_name, aspect, source, term_size, genes, ancestors)
WITH member AS (SELECT input AS owner, 1 AS set_id, NULL AS set_size, identity AS protein, symbol FROM hit WHERE input = $input),
own_term AS (FROM hit_term WHERE owner = $input),
own_testable AS (FROM testable WHERE owner = $input)
SELECT $name, term, term_name, aspect, source, term_size, genes, if(hits > 1, ancestors, [])
FROM term_counts('member', 'own_term', 'own_testable') JOIN described_term USING (term);

INSERT INTO list_background (list, protein)
SELECT $name, protein FROM background_node
UNION ALL
SELECT DISTINCT $name, protein FROM placed_name WHERE input = $input AND was_added AND protein IS NOT NULL AND $has_network;

INSERT INTO gene_list BY NAME
SELECT
    $name AS list, $dataset AS dataset, $background AS background, $min_term_size AS min_term_size,
    $max_term_size AS max_term_size, counted_list.*, coalesce(n_terms, 0) AS n_terms
FROM counted_list LEFT JOIN tested_count USING (input) WHERE input = $input;
