COMMENT ON COLUMN input.kind IS
    'ontology, annotations, network, baits, aliases, vocabulary, complexes, clusters, proteins, table or source.';
COMMENT ON COLUMN name_match.matched_by IS
    'identifier, symbol, synonym, alias or bait label; or ambiguous or unmatched.';
COMMENT ON COLUMN flagged_protein.n_baits IS 'Distinct bait genes that caught it; NULL when it came from a list.';

-- One row per (network, line) of a table of baits and prey: what it says beside the pair.
CREATE TABLE screen_row (
    network VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    gene VARCHAR,  -- The bait's gene.
    condition VARCHAR,  -- The cell line, treatment and so on.
    organism VARCHAR,  -- The bait's organism.
    spectral_count DOUBLE,
    replicates INTEGER[],
    fold_change DOUBLE
);

-- One row per (input, label) of a table of baits.
CREATE TABLE bait_label (
    input VARCHAR NOT NULL,
    label VARCHAR NOT NULL,  -- The bait, as a screen writes it.
    gene VARCHAR,  -- Its gene.
    condition VARCHAR,  -- The cell line, treatment and so on.
    organism VARCHAR  -- Its organism.
);

-- One row per (dataset, label, condition): how each bait of the dataset's screens was read.
CREATE TABLE bait (
    dataset VARCHAR NOT NULL,
    label VARCHAR NOT NULL,  -- The bait, as the screen writes it.
    condition VARCHAR NOT NULL,
    bait VARCHAR NOT NULL,
    gene VARCHAR NOT NULL,  -- Its gene's symbol, or else its name.
    organism VARCHAR,  -- NULL for the dataset's own; "unknown" for a bait that only seems foreign.
    protein VARCHAR NOT NULL,  -- Its protein, which is not in the dataset if it caught nothing.
    identity VARCHAR NOT NULL,  -- As in protein.
    read_from VARCHAR NOT NULL  -- What gave the gene: name, if the label is one; label; column; or table.
);

-- One row per (dataset, protein) that a screen lists as prey, above the thresholds or not.
CREATE TABLE detected_protein (
    dataset VARCHAR NOT NULL,
    protein VARCHAR NOT NULL,
    symbol VARCHAR NOT NULL,
    product VARCHAR,
    identity VARCHAR NOT NULL  -- As in protein.
);

-- One row per (dataset, bait, condition, prey) that a screen lists, above the thresholds or not.
-- Of several rows for one, the best.
CREATE TABLE pull_down (
    dataset VARCHAR NOT NULL,
    bait VARCHAR NOT NULL,
    condition VARCHAR NOT NULL,
    prey VARCHAR NOT NULL,
    outcome VARCHAR NOT NULL,  -- passed; near, with an FDR up to 0.2 and 80% of the minimum score; or failed.
    score DOUBLE,  -- The row's score.
    bfdr DOUBLE,
    spectral_count DOUBLE,
    replicates INTEGER[],
    fold_change DOUBLE,
    network VARCHAR NOT NULL,
    line BIGINT NOT NULL
);

-- One row per (dataset, protein) that baits' prey are tested against.
CREATE TABLE bait_background (
    dataset VARCHAR NOT NULL,
    protein VARCHAR NOT NULL,
    identity VARCHAR NOT NULL,  -- As in protein.
    terms VARCHAR[] NOT NULL  -- Its terms, of those that the dataset has.
);

-- One row per (dataset, complexes, complex) with a member in bait_background.
CREATE TABLE detected_complex (
    dataset VARCHAR NOT NULL,
    complexes VARCHAR NOT NULL,
    complex VARCHAR NOT NULL,
    n_detected INTEGER NOT NULL  -- Its members in the background.
);

-- One row per (dataset, protein_a, protein_b) that the reference of `baits --known` reports, among the
-- dataset's proteins. A protein paired with itself is in the reference at all.
CREATE TABLE known_pair (
    dataset VARCHAR NOT NULL,
    protein_a VARCHAR NOT NULL,
    protein_b VARCHAR NOT NULL
);
