-- One row per (diff): a comparison of two datasets, or of two conditions of a screen.
CREATE TABLE diff (
    diff VARCHAR NOT NULL,
    dataset_a VARCHAR NOT NULL,  -- The first side's dataset.
    condition_a VARCHAR,  -- Its condition; NULL for the whole dataset.
    dataset_b VARCHAR NOT NULL,  -- The second side's dataset.
    condition_b VARCHAR,  -- Its condition; NULL for the whole dataset.
    has_baits BOOLEAN NOT NULL  -- Both sides name their baits.
);

-- One row per (diff, protein) of either side. One that both have goes by its name in the first.
CREATE TABLE diff_protein (
    diff VARCHAR NOT NULL,
    protein VARCHAR NOT NULL,
    symbol VARCHAR NOT NULL,
    identity VARCHAR NOT NULL  -- As in protein.
);

-- One row per (diff, bait) of either side.
CREATE TABLE diff_bait (
    diff VARCHAR NOT NULL,
    bait VARCHAR NOT NULL,
    protein VARCHAR NOT NULL,  -- The bait's protein.
    in_a BOOLEAN NOT NULL,  -- It was run on the first side.
    in_b BOOLEAN NOT NULL,  -- It was run on the second.
    own_a DOUBLE,  -- The bait's own mean spectral count on the first side, if it is listed.
    own_b DOUBLE,  -- That on the second.
    depth_ratio DOUBLE  -- The counts of an unchanged prey on the second side, over those on the first.
);

-- One row per (diff, bait, protein_a, protein_b) that passes on either side. Query pair_change, which
-- judges them.
CREATE TABLE diff_pair (
    diff VARCHAR NOT NULL,
    bait VARCHAR,
    protein_a VARCHAR NOT NULL,
    protein_b VARCHAR NOT NULL,
    in_a BOOLEAN NOT NULL,  -- It passes on the first side.
    in_b BOOLEAN NOT NULL,  -- It passes on the second.
    doubt VARCHAR,  -- Why its absence from one side shows nothing: bait not in both, protein absent, near miss or less bait.
    count_a DOUBLE,  -- Mean spectral count on the first side.
    count_b DOUBLE,  -- That on the second.
    total_a INTEGER,  -- Sum of the first side's replicates.
    total_b INTEGER,  -- That of the second's.
    alpha DOUBLE,  -- Without a change, total_b is beta-binomial on both totals, with these two parameters.
    beta DOUBLE,  -- See alpha.
    log2_change DOUBLE,  -- Of the counts, allowing for depth, with half a count added to each total.
    p DOUBLE  -- Twice the smaller tail; NULL without replicate counts on both sides.
);

-- One row per (diff, cluster) with a pair inside it. Query cluster_change, which adds q.
CREATE TABLE diff_cluster (
    diff VARCHAR NOT NULL,
    cluster INTEGER NOT NULL,
    run VARCHAR NOT NULL,
    n_kept INTEGER NOT NULL,  -- Pairs within the cluster that are kept.
    n_gained INTEGER NOT NULL,  -- Those gained.
    n_lost INTEGER NOT NULL,  -- Those lost.
    n_untested INTEGER NOT NULL,  -- Those untested.
    expected_a DOUBLE,  -- The share of the first side's tested pairs that a typical cluster would keep.
    effective_a DOUBLE,  -- How many independent pairs those are worth, without the worst bait or protein.
    kept_a DOUBLE,  -- How many of that number are kept.
    p_a DOUBLE,  -- The binomial chance of keeping at most so many: the test for a loss.
    expected_b DOUBLE,  -- As expected_a, for the second side's pairs.
    effective_b DOUBLE,  -- As effective_a.
    kept_b DOUBLE,  -- As kept_a.
    p_b DOUBLE  -- The test for a gain.
);

-- One row per (diff, cluster, protein): the run's clusters, in the diff's names for the proteins.
CREATE TABLE diff_member (
    diff VARCHAR NOT NULL,
    cluster INTEGER NOT NULL,
    protein VARCHAR NOT NULL
);
