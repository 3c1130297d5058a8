-- The terms of all those genes, with `propagated` for the ones outside the dataset.
CREATE OR REPLACE TEMP VIEW gene_term AS
SELECT identity, term FROM own_protein JOIN protein_term USING (protein) WHERE dataset = getvariable('dataset')
UNION ALL
SELECT identity, term FROM outside_gene JOIN propagated USING (product);

CREATE OR REPLACE TEMP TABLE annotated_gene AS
SELECT identity FROM protein WHERE dataset = $dataset AND n_terms > 0
UNION
SELECT identity FROM outside_gene WHERE product IN (SELECT product FROM judged WHERE reason IS NULL);

DELETE FROM background_gene WHERE $background IS NULL AND identity NOT IN (FROM annotated_gene);

-- From here on, all the lists are counted at once. A list's genes that $background lacks are added to it. Without one they are
-- left out: the other unannotated genes are unknown, so to count only the hits among them would dilute every term.
CREATE OR REPLACE TEMP TABLE placed_name AS
SELECT *, $background IS NOT NULL AND NOT is_inside AS was_added
FROM (SELECT *, identity IN (SELECT identity FROM background_gene) AS is_inside FROM listed_name WHERE list_contains($lists, input));

CREATE OR REPLACE TEMP TABLE hit AS
SELECT input, identity, min(symbol) AS symbol, bool_or(was_added) AS was_added, identity IN (FROM annotated_gene) AS is_annotated
FROM placed_name WHERE is_inside OR was_added
GROUP BY input, identity;

CREATE OR REPLACE TEMP TABLE counted_list AS
WITH shared AS (
    SELECT count(DISTINCT identity) AS n, count(DISTINCT identity) FILTER (identity IN (FROM annotated_gene)) AS n_with_terms
    FROM background_gene
)
SELECT
    input,
    count(identity) AS list_size,
    count(*) FILTER (was_added) AS n_added,
    count(*) FILTER (is_annotated) AS n_annotated,
    n + n_added AS background_size,
    n_with_terms + count(*) FILTER (was_added AND is_annotated) AS n_background_annotated
FROM (SELECT DISTINCT input FROM placed_name) LEFT JOIN hit USING (input) CROSS JOIN shared
GROUP BY input, n, n_with_terms;

CREATE OR REPLACE TEMP TABLE hit_term AS
SELECT input AS owner, identity AS protein, term, was_added FROM hit JOIN gene_term USING (identity) ORDER BY owner;

CREATE OR REPLACE TEMP TABLE testable AS
WITH sized AS (
    SELECT owner, term, sum(n)::BIGINT AS term_size
    FROM (
        FROM (SELECT input AS owner FROM counted_list)
        CROSS JOIN (SELECT term, count(*) AS n FROM gene_term SEMI JOIN background_gene USING (identity) GROUP BY term)
        UNION ALL
        SELECT owner, term, 1 FROM hit_term WHERE was_added
    )
    GROUP BY owner, term
),
whole AS (
    SELECT input AS owner, background_size, $min_term_size AS min_term_size, $max_term_size::INTEGER AS max_term_size
    FROM counted_list
)
FROM terms_within_limits('sized', 'whole') ORDER BY owner;

CREATE OR REPLACE TEMP TABLE tested_count AS SELECT owner AS input, count(*) AS n_terms FROM testable GROUP BY owner;

CREATE OR REPLACE TEMP TABLE described_term AS
WITH wanted AS MATERIALIZED (SELECT term, count(*) AS n FROM hit_term GROUP BY term)
SELECT term, term_name, aspect, source, coalesce(ancestors, []) AS ancestors
FROM (FROM known_term SEMI JOIN wanted USING (term))
LEFT JOIN (
    SELECT term, list_sort(list(ancestor)) AS ancestors FROM lineage
    WHERE term <> ancestor AND term IN (SELECT term FROM wanted WHERE n > 1)
    GROUP BY term
) USING (term);

-- A network names its unannotated proteins, hits or not, so none need be left out of its tests.
CREATE OR REPLACE TEMP TABLE background_node AS
SELECT protein FROM own_protein
WHERE $has_network AND ($background IS NULL OR identity IN (SELECT identity FROM background_gene));
