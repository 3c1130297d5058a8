-- The test of enrichment, for any sets of proteins: clusters, regions, gene lists or baits' prey. Each macro takes the
-- names of relations. Sets of one `owner`, such as the clusters of a run, have one background.

-- The terms that are tested: those that the background carries, within the limits on size.
--   sizes (owner, term, term_size): how many of the background's proteins carry each term.
--   backgrounds (owner, background_size, min_term_size, max_term_size).
CREATE MACRO terms_within_limits(sizes, backgrounds) AS TABLE
SELECT owner, term, term_size, background_size, count(*) OVER (PARTITION BY owner) AS n_terms
FROM query_table(sizes) JOIN query_table(backgrounds) USING (owner)
WHERE term_size BETWEEN greatest(min_term_size, 1) AND coalesce(max_term_size, term_size);

-- The same, from carriers (owner, protein, term): the terms of the background's proteins.
CREATE MACRO testable_terms(carriers, backgrounds) AS TABLE
WITH carried AS (SELECT owner, term, count(*) AS term_size FROM query_table(carriers) GROUP BY owner, term)
FROM terms_within_limits('carried', backgrounds);

-- The four counts of each set and tested term that have a hit, and the hits' symbols.
--   members (owner, set_id, set_size, protein, symbol): the sets' proteins, all of them in the background.
--   terms: from testable_terms.
CREATE MACRO term_counts(members, carriers, terms) AS TABLE
SELECT owner, set_id, term, hits, set_size, term_size, background_size, n_terms, list_sort(symbols) AS genes
FROM (
    SELECT owner, set_id, set_size, term, count(*) AS hits, list(symbol) AS symbols
    FROM query_table(members) JOIN query_table(carriers) USING (owner, protein)
    GROUP BY owner, set_id, set_size, term
)
JOIN query_table(terms) USING (owner, term);

-- The rows of term_counts with their one-sided Fisher test, and a q within each set. A term without a hit has p = 1: it
-- has no row, but counts as a test.
CREATE MACRO term_tests(counts) AS TABLE
-- Many rows have the same four counts, whose tail is summed just once.
WITH tail AS (
    SELECT *, hypergeom_log_tail(hits, set_size, term_size, background_size) AS log_p
    FROM (SELECT DISTINCT owner, hits, set_size, term_size, background_size FROM query_table(counts))
),
fisher AS (FROM query_table(counts) JOIN tail USING (owner, hits, set_size, term_size, background_size))
SELECT *, (hits / set_size) / (term_size / background_size) AS fold_enrichment, exp(log_p) AS p, log_p / ln(10) AS log10_p
FROM benjamini_hochberg('fisher', n_terms, scope := owner, family := set_id);
