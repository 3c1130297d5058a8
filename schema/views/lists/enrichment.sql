-- The rows of list_enrichment for some lists, or with NULL for all, and each term's ancestors. Macros here take several
-- lists, since to plan their queries takes longer than to run them for one.
CREATE MACRO list_tests(list_names) AS TABLE
WITH counted AS (
    SELECT *, list AS owner, list AS set_id, len(genes) AS hits, list_size AS set_size FROM list_term JOIN gene_list USING (list)
    WHERE list_names IS NULL OR list_contains(list_names::VARCHAR[], list)
)
SELECT
    owner AS list, term, term_name, aspect, source, hits, list_size, term_size, background_size,
    fold_enrichment, p, log10_p, q, genes, ancestors
FROM term_tests('counted');

-- One row per (list, term) with a hit: the one-sided Fisher test of a gene list. A list and the background that it
-- was given are counted whole, annotated or not. Without one, only annotated genes count, in both.
--   hits: Genes of the list that carry the term.
--   list_size: Genes of the list that are tested: all if a background was given, and otherwise those with a term.
--   term_size: Genes of the background that carry the term.
--   background_size: Genes in the background.
--   fold_enrichment: The share of carriers in the list over their share in the background.
--   p: Chance of at least this many hits. It is 0 below 1e-323: use log10_p.
--   log10_p: Its logarithm, which does not underflow.
--   q: Benjamini–Hochberg, over the terms of all sources, with a hit or without. Each list is a family.
--   genes: The symbols of the hits.
CREATE VIEW list_enrichment AS SELECT * EXCLUDE (ancestors) FROM list_tests(NULL);

CREATE MACRO terms_of_lists(list_names) AS TABLE
WITH tested AS MATERIALIZED (
    SELECT *, row_number() OVER (PARTITION BY list ORDER BY round(log10_p, 8), len(ancestors) DESC, term) AS place
    FROM list_tests(list_names)
),
candidate AS (
    SELECT list AS side, place, term, NULL AS aspect, ancestors, genes AS carriers FROM tested
    WHERE q < default_fdr() AND hits >= 2
    QUALIFY term_size <= broadest_label() OR min(term_size) OVER (PARTITION BY list) > broadest_label()
),
led AS (
    SELECT list, term, leader, stood_for(term, term_name, leader, place, scope := list) AS others
    FROM (SELECT side AS list, term, leader FROM term_leaders('candidate')) JOIN tested USING (list, term)
)
SELECT
    tested.* EXCLUDE (ancestors, place), leader, leader IS NOT DISTINCT FROM term AS is_leading,
    CASE WHEN is_leading THEN others END AS "also"
FROM tested LEFT JOIN led USING (list, term)
ORDER BY list_position(list_names, list), place;

-- `ppidb hits`: every term with a hit, the strongest first. Significant terms with two hits or more have a
-- `leader`, the leading term that stands for them, unless they are too broad for a label and others are not. `also`
-- names the three strongest that a leading term stands for.
CREATE MACRO hits_all(list_name) AS TABLE FROM terms_of_lists([list_name]);

-- `ppidb hits`: the leading terms.
CREATE MACRO hits_terms(list_name) AS TABLE
SELECT * EXCLUDE (leader, is_leading) FROM hits_all(list_name) WHERE is_leading;
