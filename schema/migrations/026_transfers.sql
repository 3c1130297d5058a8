-- One row per (input, reference): a dataset from which an annotation set was transferred.
CREATE TABLE transfer_reference (
    input VARCHAR NOT NULL,
    reference VARCHAR NOT NULL,  -- The dataset that the terms came from.
    sequences VARCHAR NOT NULL,  -- The input that has the organism's proteins.
    proteome VARCHAR NOT NULL,  -- The input that has the reference's.
    closeness DOUBLE NOT NULL,  -- The best hit's bits for each residue, as a mean over the organism's genes. Identity gives about 2.
    weight DOUBLE NOT NULL,  -- Its closeness, over that of the closest reference.
    n_with_homologue INTEGER NOT NULL,  -- The organism's genes that have a hit in it.
    n_studied INTEGER NOT NULL  -- Its own genes that have an experimental term.
);

-- One row per (dataset) that `transfer` made.
CREATE TABLE transfer (
    dataset VARCHAR NOT NULL,
    uses_network BOOLEAN,  -- Partners raised the scores. NULL if the organism has no network of its own.
    lift DOUBLE,  -- How many times as alike partners' terms are as those of random pairs.
    why_no_rate VARCHAR  -- If no term has one.
);

-- One row per (dataset, product, term) that scores at least 0.01.
CREATE TABLE transfer_score (
    dataset VARCHAR NOT NULL,
    product VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    score DOUBLE NOT NULL,  -- As in transferred_term.
    homology_score DOUBLE NOT NULL,  -- As in transferred_term.
    stratum INTEGER  -- As in transfer_rate. NULL if no homologue speaks for it.
);

-- One row per (dataset, product, term) that is shown and exported.
CREATE TABLE transfer_listing (
    dataset VARCHAR NOT NULL,
    product VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    rank INTEGER NOT NULL,  -- As in transferred_term.
    homologues VARCHAR[] NOT NULL,  -- As in transferred_term.
    homologue_ids VARCHAR[] NOT NULL,  -- The same, by the names in their FASTA files.
    partners VARCHAR[] NOT NULL  -- As in transferred_term.
);

-- One row per (dataset, stratum) that has a rate.
CREATE TABLE transfer_rate (
    dataset VARCHAR NOT NULL,
    stratum INTEGER NOT NULL,  -- Rows that are alike in aspect, in their term's commonness, in score and in being listed.
    share_right DOUBLE NOT NULL,  -- As in transferred_term.
    share_at_best DOUBLE NOT NULL,  -- As in transferred_term.
    n_tested INTEGER NOT NULL,  -- As in transferred_term.
    tested_on VARCHAR NOT NULL  -- As in transferred_term.
);

ALTER TABLE input ADD COLUMN is_transferred BOOLEAN DEFAULT false;  -- `transfer` made its terms or edges, or it is an export of those.
