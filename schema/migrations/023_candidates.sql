-- One row per (dataset, protein_a, protein_b): a pair that the network lacks, and that may well interact.
-- `ppidb predict --partners` makes them.
CREATE TABLE candidate_interaction (
    dataset VARCHAR NOT NULL,
    protein_a VARCHAR NOT NULL,
    protein_b VARCHAR NOT NULL,
    score DOUBLE NOT NULL,  -- From 0 upwards. It only ranks, and is no probability.
    n_shared INTEGER NOT NULL,  -- Partners that the two have in common.
    like_a VARCHAR,  -- The partner of protein_b whose own partners are most like protein_a's.
    like_b VARCHAR  -- The partner of protein_a whose own partners are most like protein_b's.
);

-- One row per (dataset) that has been searched for missing interactions: the trial on its own edges.
CREATE TABLE candidate_trial (
    dataset VARCHAR NOT NULL,
    n_hidden INTEGER NOT NULL,  -- Edges that were hidden, a tenth of the network at a time.
    n_found INTEGER NOT NULL,  -- Those that then scored 0 or more.
    n_by_chance DOUBLE NOT NULL,  -- How many would have, if the proteins' numbers of partners were all that mattered.
    beats_chance BOOLEAN NOT NULL  -- If not, there are no candidates.
);
