-- The terms that describe each cluster and region of $runs, which are of $dataset.
-- Reads: significant_term and the views of their backgrounds; cluster_tree; region_member; the dataset's interactions.
-- Makes: fitted_term, leading_protein, region_label.
CREATE OR REPLACE TEMP TABLE own_lineage AS
FROM term_lineages($dataset) WHERE term IN (SELECT term FROM found_term WHERE list_contains($runs, run));

-- 1. How well each significant term fits its cluster. A p value alone would favour general terms.
CREATE OR REPLACE TEMP TABLE term_fit AS
SELECT
    run, cluster, term, aspect, log10_p, path, len(ancestors) AS n_ancestors,
    CASE WHEN 4 * hits >= greatest(size, cluster_size) AND hits >= least(size, 3) AND term_size <= broadest_label() THEN round(
        hits / cluster_size * sqrt(hits / term_size) * if(aspect IN ('cellular_component', 'complex'), 1, 0.5), 9
    ) END AS fit
FROM (FROM significant_term WHERE list_contains($runs, run))
JOIN (FROM cluster_tree WHERE list_contains($runs, run)) USING (run, cluster)
JOIN own_lineage USING (term);

-- 2. Within one tree, a term goes to the cluster that it fits best. Of its terms a cluster takes the best, provided that
-- this fits at least half as well as any.
CREATE OR REPLACE TEMP TABLE best_term AS
SELECT run, cluster, term, path FROM (
    FROM term_fit WHERE fit IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY run, path[1], term ORDER BY fit DESC, cluster) = 1
        AND 2 * fit >= max(fit) OVER (PARTITION BY run, cluster)
)
QUALIFY row_number() OVER (PARTITION BY run, cluster ORDER BY fit DESC, n_ancestors DESC, term) = 1;

-- 3. That is its label, unless a cluster above has a more specific form of it.
CREATE OR REPLACE TEMP TABLE label_term AS
SELECT run, cluster, term, true AS is_label
FROM best_term own
ANTI JOIN (SELECT run, cluster, unnest(ancestors) AS ancestor FROM best_term JOIN own_lineage USING (term)) above
    ON above.run = own.run AND above.ancestor = own.term AND list_contains(own.path, above.cluster);

-- 4. The candidates to lead: the label, then the next 59 by p, the more specific first.
CREATE OR REPLACE TEMP TABLE placed_term AS
SELECT run, cluster, term, aspect, dense_rank() OVER (ORDER BY run, cluster) AS side, row_number() OVER (
    PARTITION BY run, cluster ORDER BY is_label IS TRUE DESC, round(log10_p, 8), n_ancestors DESC, term
) AS place
FROM term_fit LEFT JOIN label_term USING (run, cluster, term)
QUALIFY place <= 60;

-- 5. Five of them lead.
CREATE OR REPLACE TEMP TABLE placed_member AS
SELECT run, side, protein FROM counted_member JOIN (FROM placed_term WHERE place = 1) USING (run, cluster);

CREATE OR REPLACE TEMP TABLE candidate_term AS
SELECT run, cluster, side, place, term, aspect, ancestors, carriers
FROM placed_term
JOIN (
    SELECT side, term, list(protein) AS carriers
    FROM (FROM placed_member JOIN member_terms('placed_member') USING (run, protein))
    SEMI JOIN placed_term USING (side, term)
    GROUP BY side, term
) USING (side, term)
JOIN own_lineage USING (term);

INSERT INTO fitted_term (run, cluster, term, fit, is_label, rank)
SELECT run, cluster, term, fit, is_label IS TRUE, rank
FROM term_fit
LEFT JOIN label_term USING (run, cluster, term)
LEFT JOIN (
    SELECT run, cluster, term, row_number() OVER (PARTITION BY side ORDER BY place) AS rank
    FROM term_leaders('candidate_term', most := 5) JOIN candidate_term USING (side, term)
    WHERE term = leader
) USING (run, cluster, term)
ORDER BY run, cluster;

-- 6. The members with the most weight on interactions within their cluster.
CREATE OR REPLACE TEMP TABLE own_member AS
FROM cluster_member SEMI JOIN (FROM cluster WHERE list_contains($runs, run) AND size > 1) USING (run, cluster);

INSERT INTO leading_protein (run, cluster, leaders)
WITH touched AS MATERIALIZED (
    SELECT run, cluster, protein, partner, weight
    FROM own_member JOIN (FROM neighbour WHERE dataset = $dataset) USING (protein)
),
inner_edge AS (FROM touched SEMI JOIN (SELECT run, cluster, protein AS partner FROM own_member) USING (run, cluster, partner))
SELECT run, cluster, list(symbol ORDER BY is_linker IS TRUE, strength DESC, symbol)[:6]
FROM own_member
LEFT JOIN (SELECT run, cluster, unnest(linkers) AS protein, true AS is_linker FROM module) USING (run, cluster, protein)
LEFT JOIN (SELECT run, cluster, protein, round(sum(weight), 6) AS strength FROM inner_edge GROUP BY ALL)
    USING (run, cluster, protein)
GROUP BY run, cluster;

-- 7. A region's label is its most significant term, of those that a tenth of its members carry, at twice the
-- background's share, and that are not more significant in another region.
SET VARIABLE divided = (SELECT coalesce(list(DISTINCT run), []) FROM region_member WHERE list_contains($runs, run));

CREATE OR REPLACE TEMP TABLE region_count AS
WITH placed AS (FROM region_member WHERE list_contains(getvariable('divided'), run)),
member AS (
    SELECT run AS owner, region AS set_id, count(*) OVER (PARTITION BY run, region) AS set_size, protein, protein AS symbol
    FROM placed ANTI JOIN background_change USING (run, protein)
),
carrier AS (SELECT run AS owner, protein, term FROM member_terms('placed')),
testable AS (SELECT run AS owner, * EXCLUDE (run) FROM tested_term WHERE list_contains(getvariable('divided'), run))
SELECT * EXCLUDE (genes)
FROM term_counts('member', 'carrier', 'testable')
JOIN (SELECT run AS owner, region AS set_id, count(*) AS size FROM placed GROUP BY ALL) USING (owner, set_id)
JOIN (SELECT owner, count(DISTINCT set_id) AS n_regions FROM member GROUP BY owner) USING (owner)
WHERE 10 * hits >= size AND hits / set_size >= 2 * term_size / background_size;

INSERT INTO region_label (run, region, term, term_name, hits, p_fwer)
SELECT run, set_id, term, term_name, hits, exp(log_fwer)
FROM (
    SELECT *, owner AS run, log_p + ln(n_regions * n_terms) AS log_fwer FROM term_tests('region_count')
    QUALIFY row_number() OVER (PARTITION BY owner, term ORDER BY round(log_fwer, 8), set_id) = 1
)
JOIN (FROM term_frequency WHERE dataset = $dataset) USING (term)
JOIN (SELECT run, alpha FROM enrichment_setting) USING (run)
WHERE log_fwer < ln(alpha)
QUALIFY row_number() OVER (PARTITION BY run, set_id ORDER BY round(log_fwer, 8), depth DESC, term) = 1;
