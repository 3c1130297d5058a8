ALTER TABLE evidence ADD COLUMN contaminant BOOLEAN DEFAULT false;  -- A column flags the row as a contaminant or decoy.

COMMENT ON COLUMN evidence.fdr IS 'The row''s false discovery rate, such as SAINT''s BFDR.';
COMMENT ON COLUMN input.kind IS
    'ontology, annotations, network, aliases, vocabulary, complexes, clusters, proteins, table or source.';

-- One row per (input, term, meaning) of a vocabulary.
CREATE TABLE vocabulary_term (
    input VARCHAR NOT NULL,
    term VARCHAR NOT NULL,  -- An ECO id; or a PSI-MI term's id or name, in lower case.
    meaning VARCHAR NOT NULL  -- Its GO evidence code; or the id or name of that term or an ancestor.
);
