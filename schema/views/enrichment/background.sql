-- One row per (run, protein) that is in the run's background but not in its dataset: it is on the
-- background's list, or the dataset's proteins were chosen from among it and others.
--   terms: Its terms.
CREATE VIEW background_addition AS
SELECT run, protein, added_terms AS terms FROM background_change WHERE added_terms IS NOT NULL
UNION ALL
SELECT run, protein, terms
FROM run JOIN enrichment_setting USING (run) JOIN unselected_protein USING (dataset)
WHERE background_checksum IS NULL AND (background = 'all' OR background = 'annotated' AND len(terms) > 0);

-- One row per (run, protein) that the run's clusters are tested against.
CREATE VIEW background_protein AS
SELECT run, protein
FROM (SELECT run, protein FROM run JOIN protein USING (dataset))
ANTI JOIN background_change USING (run, protein)
UNION ALL
SELECT run, protein FROM background_addition;

-- One row per (run, protein, term): the terms of the background's proteins.
CREATE VIEW background_term AS
SELECT run, protein, term
FROM (SELECT run, protein, term FROM run JOIN protein_term USING (dataset))
ANTI JOIN background_change USING (run, protein)
UNION ALL
SELECT run, protein, unnest(terms) AS term FROM background_addition;

-- The rows of background_term for the proteins of `members` (run, protein), which are in the background. It costs
-- what those do, however many runs they are of.
CREATE MACRO member_terms(members) AS TABLE
WITH held AS (SELECT DISTINCT run, dataset, protein FROM query_table(members) JOIN run USING (run))
SELECT run, protein, term FROM held JOIN protein_term USING (dataset, protein)
UNION ALL
SELECT run, protein, unnest(terms) FROM background_addition SEMI JOIN held USING (run, protein);

-- One row per (run, term) that is tested: a carrier in the background, and within the size limits.
--   term_size: Background proteins that carry it.
--   background_size: Proteins in the background.
--   n_terms: The run's tested terms.
CREATE VIEW tested_term AS
WITH sized AS (
    SELECT run AS owner, term, sum(n_proteins)::BIGINT AS term_size
    FROM (
        SELECT run, term, n_proteins FROM run JOIN term_frequency USING (dataset)
        UNION ALL
        SELECT run, term, -1
        FROM (SELECT DISTINCT run, dataset, protein FROM background_change JOIN run USING (run))
        JOIN protein_term USING (dataset, protein)
        UNION ALL
        SELECT run, unnest(terms), 1 FROM background_addition
    )
    GROUP BY run, term
),
whole AS (
    SELECT run AS owner, background_size, min_term_size, max_term_size
    FROM enrichment_setting JOIN (SELECT run, count(*) AS background_size FROM background_protein GROUP BY run) USING (run)
)
SELECT owner AS run, term, term_size, background_size, n_terms FROM terms_within_limits('sized', 'whole');

-- One row per (run, cluster, protein) in the background. An imported cluster or list may have such
-- members outside the network.
CREATE VIEW counted_member AS
SELECT run, cluster, protein, symbol FROM cluster_member ANTI JOIN background_change USING (run, protein)
UNION ALL
SELECT run, cluster, protein, symbol FROM background_member;

-- One row per (run, cluster, protein) that is tested: members in the background, of clusters that
-- have two or more such.
--   cluster_size: The cluster's members in the background.
CREATE VIEW tested_member AS
SELECT run, cluster, protein, symbol, count(*) OVER (PARTITION BY run, cluster) AS cluster_size
FROM counted_member
QUALIFY cluster_size >= 2;

-- One row per (run) with a cluster to test: the family of its tests.
--   background_size: Proteins in the background.
--   n_clusters: Clusters that are tested.
CREATE VIEW tested_run AS
SELECT run, background_size, n_clusters
FROM (SELECT run, count(*) AS background_size FROM background_protein GROUP BY run)
JOIN (SELECT run, count(DISTINCT cluster) AS n_clusters FROM tested_member GROUP BY run) USING (run);
