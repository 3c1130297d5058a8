-- One row per (run, n_removed): the clusters at each cut of a Girvan–Newman run's removal order.
-- Query cut_criteria, which judges them.
CREATE TABLE cut_profile (
    run VARCHAR NOT NULL,
    n_removed INTEGER NOT NULL,  -- Edges removed, from 0.
    n_clusters INTEGER NOT NULL,  -- Clusters of two or more.
    n_singletons INTEGER NOT NULL,  -- Clusters of one.
    largest INTEGER NOT NULL,  -- Size of the largest cluster.
    size_1_5 INTEGER NOT NULL,  -- Clusters of 2 to 5 proteins.
    size_6_10 INTEGER NOT NULL,  -- Clusters of 6 to 10.
    size_11_20 INTEGER NOT NULL,  -- Clusters of 11 to 20.
    size_21_30 INTEGER NOT NULL,  -- Clusters of 21 to 30.
    size_31_40 INTEGER NOT NULL,  -- Clusters of 31 to 40.
    size_over_40 INTEGER NOT NULL,  -- Larger clusters.
    modularity DOUBLE NOT NULL,  -- Modularity of the clusters on the whole graph.
    terms_per_protein DOUBLE  -- As in run_summary, at the cuts that `ppidb cuts` has shown.
);

-- One row per (dataset, complexes, complex, protein): known complexes, cut down to the dataset's
-- proteins.
CREATE TABLE complex_protein (
    dataset VARCHAR NOT NULL,
    complexes VARCHAR NOT NULL,
    complex VARCHAR NOT NULL,
    complex_name VARCHAR NOT NULL,
    protein VARCHAR NOT NULL
);

-- One row per (run, complexes) that `compare` has paired.
CREATE TABLE complex_pairing (
    run VARCHAR NOT NULL,
    complexes VARCHAR NOT NULL,
    total_overlap DOUBLE NOT NULL  -- Summed overlap of the best one-to-one pairing of clusters and complexes.
);

-- One row per (run) that `perturb` has tested.
CREATE TABLE perturbation (
    run VARCHAR NOT NULL,
    settings JSON NOT NULL,  -- The options of the test.
    n_changed INTEGER NOT NULL  -- Edges deleted or added in each random replicate.
);

-- One row per (run, protein) flagged as promiscuous prey.
CREATE TABLE flagged_protein (
    run VARCHAR NOT NULL,
    protein VARCHAR NOT NULL,
    n_baits INTEGER  -- Distinct baits that caught it; NULL when it came from a list.
);

-- One row per (run, condition, replicate): the size and GO statistics of one reclustering.
CREATE TABLE perturbation_replicate (
    run VARCHAR NOT NULL,
    condition VARCHAR NOT NULL,
    replicate INTEGER NOT NULL,  -- From 1.
    statistics MAP(VARCHAR, DOUBLE) NOT NULL  -- The numbers of run_size and run_summary, by column name.
);

-- One row per (run, reference, condition, replicate, cluster): how much of a cluster of two or more
-- stayed together in one reclustering.
CREATE TABLE cluster_retention (
    run VARCHAR NOT NULL,
    reference VARCHAR NOT NULL,
    condition VARCHAR NOT NULL,
    replicate INTEGER NOT NULL,  -- From 1.
    cluster INTEGER NOT NULL,  -- Cluster number in the reference.
    retention DOUBLE NOT NULL  -- The largest share of its remaining members within one new cluster.
);
