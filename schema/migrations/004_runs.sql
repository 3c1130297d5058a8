-- One row per (run): one clustering of one dataset.
CREATE TABLE run (
    run VARCHAR NOT NULL,
    dataset VARCHAR NOT NULL,
    algorithm VARCHAR NOT NULL,  -- Clustering algorithm, or imported.
    graph VARCHAR,  -- The graph that was clustered; NULL for imported clusters.
    parameters JSON NOT NULL,  -- The algorithm's parameters.
    seed BIGINT,  -- Seed of the random numbers.
    n_removed INTEGER,  -- Edges that Girvan–Newman removed; NULL for other algorithms.
    carried_from VARCHAR,  -- The run or input whose clusters these are, if not computed here.
    uses_annotations BOOLEAN NOT NULL,  -- The graph was built from annotations, so enrichment is circular.
    versions JSON NOT NULL,  -- Versions of ppidb and of the libraries it used.
    seconds DOUBLE NOT NULL  -- Time taken to build the graph and cluster it.
);

-- One row per (run, cluster, protein). Clusters may overlap; a protein in none is a cluster of one.
CREATE TABLE cluster_member (
    run VARCHAR NOT NULL,
    cluster INTEGER NOT NULL,
    protein VARCHAR NOT NULL,
    symbol VARCHAR NOT NULL
);

-- One row per (run, cluster).
CREATE TABLE cluster (
    run VARCHAR NOT NULL,
    cluster INTEGER NOT NULL,
    size INTEGER NOT NULL,  -- Number of proteins.
    stability DOUBLE,  -- From 0 to 1, for an algorithm that measures it.
    source_name VARCHAR  -- What the file or run that it came from called it.
);

-- One row per (run, fold, cluster, term): a term's node in a protein-term graph's cluster.
CREATE TABLE cluster_term_node (
    run VARCHAR NOT NULL,
    fold INTEGER NOT NULL,  -- The fold that was hidden; 0 for the run's own clusters.
    cluster INTEGER NOT NULL,
    term VARCHAR NOT NULL
);

-- One row per (dataset, graph, node_a, node_b): an edge of a graph that is computed from the
-- interactions. Query graph_edge, which adds the other graphs.
CREATE TABLE computed_edge (
    dataset VARCHAR NOT NULL,
    graph VARCHAR NOT NULL,
    node_a VARCHAR NOT NULL,  -- A protein.
    node_b VARCHAR NOT NULL,  -- A protein, or a term in the protein-term graph.
    weight DOUBLE NOT NULL  -- The edge's weight.
);

-- One row per (run, step): the edges that Girvan–Newman removed, in order. The order may run
-- past the run's own cut.
CREATE TABLE edge_removal (
    run VARCHAR NOT NULL,
    step INTEGER NOT NULL,  -- From 1.
    protein_a VARCHAR NOT NULL,
    protein_b VARCHAR NOT NULL,
    betweenness DOUBLE NOT NULL  -- The edge's betweenness at removal, divided by its weight.
);

-- One row per (run): the choices that its enrichment tests use.
CREATE TABLE enrichment_setting (
    run VARCHAR NOT NULL,
    background VARCHAR NOT NULL DEFAULT 'all',  -- all, annotated, or the name of a protein list.
    background_checksum VARCHAR,  -- The list's checksum, which outlasts the list.
    min_term_size INTEGER NOT NULL DEFAULT 1,  -- Terms on fewer background proteins are not tested.
    max_term_size INTEGER,  -- Terms on more are not tested.
    significance VARCHAR NOT NULL DEFAULT 'q',  -- The column that decides: q, q_cluster, p_fwer or p.
    alpha DOUBLE NOT NULL DEFAULT 0.05,  -- A term is significant below this.
    permutations INTEGER NOT NULL DEFAULT 0,  -- Rounds behind p_fwer.
    permutation_seed BIGINT  -- Their seed.
);

-- One row per (run, protein) by which the run's background differs from its dataset.
CREATE TABLE background_change (
    run VARCHAR NOT NULL,
    protein VARCHAR NOT NULL,
    added_terms VARCHAR[]  -- NULL for a protein left out; else the terms of a listed protein outside the network.
);

-- One row per (run, round): the smallest p after one random reallocation of the annotations.
CREATE TABLE permutation_minimum (
    run VARCHAR NOT NULL,
    round INTEGER NOT NULL,  -- From 1.
    log_p DOUBLE NOT NULL  -- Natural logarithm of the smallest p over all tests.
);
