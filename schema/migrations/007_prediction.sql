-- Further evidence for prediction, and the back-test.

ALTER TABLE dataset ADD COLUMN predict_from VARCHAR[];  -- Further sources, which only prediction uses.
ALTER TABLE dataset ADD COLUMN older_annotations VARCHAR;  -- The annotations that the back-test starts from, if any were given.
ALTER TABLE model_fit ADD COLUMN aupr DOUBLE;  -- For a fit to every protein: its AUPR in a trial on hidden proteins.
ALTER TABLE model_fit ADD COLUMN prior_aupr DOUBLE;  -- That of prior in the same trial.
ALTER TABLE model_fit ADD COLUMN network_aupr DOUBLE;  -- Its own there, with no further source.
ALTER TABLE model_fit ADD COLUMN n_queries INTEGER;  -- The proteins that the trial hid.
ALTER TABLE model_fit ADD COLUMN beats_prior BOOLEAN;  -- Whether it did so clearly. If not, it predicts nothing.
ALTER TABLE model_score ADD COLUMN support INTEGER;  -- A bit for each kind of evidence that speaks for the term: own terms, the network, then each further source.
ALTER TABLE model_score ADD COLUMN copied BOOLEAN;  -- A molecular function that rests on one or two partners alone. It is not predicted.

UPDATE dataset SET predict_from = [];

COMMENT ON COLUMN input.kind IS
    'ontology, annotations, network, aliases, complexes, clusters, proteins, table or source.';
COMMENT ON COLUMN model_score.score IS
    'From 0 to 1, to three digits. Scores below 0.005 are not stored.';
COMMENT ON COLUMN model_score.n_above IS
    'How many of the protein''s terms score higher, copied ones aside.';
COMMENT ON COLUMN evaluation_total.score IS
    'The score. For a pair that a learned method left unscored, the prior''s score less 1.';

-- One row per (input, is_number, position): the columns that were read from a source.
CREATE TABLE source_column (
    input VARCHAR NOT NULL,
    position INTEGER NOT NULL,  -- Its place in source_line.labels or source_line.numbers, from 1.
    is_number BOOLEAN NOT NULL,  -- It is among the numbers.
    heading VARCHAR NOT NULL  -- Its heading, or else its number in the file.
);

-- One row per (input, line) of a source. A dataset decides what the columns mean, by their names.
CREATE TABLE source_line (
    input VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    labels VARCHAR[] NOT NULL,  -- The cells that may name a gene or a set.
    numbers DOUBLE[] NOT NULL  -- The cells that are measurements.
);

-- One row per (dataset, source): how a dataset reads a further source.
CREATE TABLE dataset_source (
    dataset VARCHAR NOT NULL,
    source VARCHAR NOT NULL,  -- The input.
    shape VARCHAR NOT NULL,  -- network, gene sets or profiles.
    read_as VARCHAR NOT NULL,  -- What each column is taken for.
    n_proteins INTEGER NOT NULL  -- The dataset's proteins that it covers.
);

-- One row per (dataset, source, protein_a, protein_b) of a source that is a network.
CREATE TABLE source_pair (
    dataset VARCHAR NOT NULL,
    source VARCHAR NOT NULL,  -- The input.
    protein_a VARCHAR NOT NULL,
    protein_b VARCHAR NOT NULL,
    weight DOUBLE NOT NULL  -- Higher is more alike. Only the order counts.
);

-- One row per (dataset, source, gene_set, protein) of a source that is gene sets.
CREATE TABLE source_member (
    dataset VARCHAR NOT NULL,
    source VARCHAR NOT NULL,  -- The input.
    gene_set VARCHAR NOT NULL,  -- Such as a domain.
    protein VARCHAR NOT NULL
);

-- One row per (dataset, source, protein) of a source that is a numeric table.
CREATE TABLE source_profile (
    dataset VARCHAR NOT NULL,
    source VARCHAR NOT NULL,  -- The input.
    protein VARCHAR NOT NULL,
    numbers DOUBLE[] NOT NULL  -- Its measurements: the means, where it has several rows.
);

-- One row per (dataset): how its annotations were rolled back, for the back-test.
CREATE TABLE roll_back (
    dataset VARCHAR NOT NULL,
    period VARCHAR,  -- What lies between the earlier annotations and today's.
    obstacle VARCHAR  -- Why there is nothing to roll back, if so.
);

-- One row per (dataset, protein) that matches a gene product of the earlier annotations.
CREATE TABLE earlier_protein (
    dataset VARCHAR NOT NULL,
    protein VARCHAR NOT NULL
);

-- One row per (dataset, protein, term): the informative terms, with the annotations rolled back.
CREATE TABLE earlier_term (
    dataset VARCHAR NOT NULL,
    protein VARCHAR NOT NULL,
    term VARCHAR NOT NULL
);

-- One row per (dataset, method, folds, seed, in_turn, protein, term): the new terms that a learned
-- method predicts from earlier_term.
CREATE TABLE model_back_test (
    dataset VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    folds INTEGER NOT NULL,  -- 1, as nothing is hidden.
    seed BIGINT NOT NULL,  -- 0.
    in_turn BOOLEAN NOT NULL,
    protein VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    score DOUBLE NOT NULL  -- As in prediction.
);

-- One row per (run, method, protein, term): the new terms that a vote predicts from earlier_term.
CREATE TABLE vote_back_test (
    run VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    protein VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    score DOUBLE NOT NULL  -- As in prediction.
);

-- One row per (dataset, method, folds, seed, in_turn, protein): a protein that a learned method does
-- not score, as its place in the network is unlike that of any protein that it learned from.
CREATE TABLE model_abstention (
    dataset VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    folds INTEGER NOT NULL,  -- 1, as nothing is hidden.
    seed BIGINT NOT NULL,  -- 0.
    in_turn BOOLEAN NOT NULL,
    protein VARCHAR NOT NULL
);

-- One row per (dataset, method, folds, seed, in_turn, source): the trial of model_fit, without one source.
CREATE TABLE model_source (
    dataset VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    folds INTEGER NOT NULL,  -- 1, as the trial belongs to the fit to every protein.
    seed BIGINT NOT NULL,  -- 0.
    in_turn BOOLEAN NOT NULL,
    source VARCHAR NOT NULL,  -- The input.
    used BOOLEAN NOT NULL,  -- It raises AUPR, so the fit to every protein gives it a say.
    aupr_without DOUBLE NOT NULL  -- The AUPR when it is left out.
);
