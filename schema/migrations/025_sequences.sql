COMMENT ON COLUMN input.kind IS
    'ontology, annotations, network, quantities, design, sequences, baits, aliases, vocabulary, complexes, clusters, proteins, table or source.';

-- One row per (input, position): a gene of a FASTA file, with its longest protein.
CREATE TABLE sequence (
    input VARCHAR NOT NULL,
    position INTEGER NOT NULL,  -- From 0, in the order of the names.
    name VARCHAR NOT NULL,  -- The gene's identifier, or else the protein's.
    symbol VARCHAR,
    taxon INTEGER,  -- NCBI taxon, where the header has it.
    length INTEGER NOT NULL,  -- Its residues.
    residues VARCHAR NOT NULL  -- In capitals, with X for any that is not one of the twenty.
);

-- One row per (dataset, position): a gene of the dataset's sequences that matches a gene product or a protein.
CREATE TABLE dataset_sequence (
    dataset VARCHAR NOT NULL,
    input VARCHAR NOT NULL,
    position INTEGER NOT NULL,  -- As in sequence.
    product VARCHAR,
    protein VARCHAR  -- NULL if the dataset lacks it.
);

-- One row per (query, target, start): a run of one input's sequences that has been searched for in another's.
CREATE TABLE search_part (
    query VARCHAR NOT NULL,  -- The input whose sequences were searched for.
    target VARCHAR NOT NULL,  -- The input in which.
    start INTEGER NOT NULL,  -- The position of the first query.
    stop INTEGER NOT NULL,  -- That after the last.
    program VARCHAR NOT NULL,  -- DIAMOND or phmmer.
    version VARCHAR NOT NULL  -- That of DIAMOND, or of pyhmmer.
);

-- One row per (query, target, query_position, target_position): one of a sequence's best hits.
CREATE TABLE homologue (
    query VARCHAR NOT NULL,  -- As in search_part.
    target VARCHAR NOT NULL,  -- As in search_part.
    start INTEGER NOT NULL,  -- As in search_part.
    query_position INTEGER NOT NULL,  -- As in sequence.
    target_position INTEGER NOT NULL,  -- As in sequence.
    bits FLOAT NOT NULL  -- The alignment's bit score.
);

COMMENT ON COLUMN model_score.copied IS
    'In a model of ppidb 0.2.0 or before, a molecular function that it left out of its predictions. NULL in later models.';
COMMENT ON COLUMN evaluation_total.score IS
    'The score. Under ppidb 0.2.0, a pair that a learned method left unscored got the prior''s score less 1.';
