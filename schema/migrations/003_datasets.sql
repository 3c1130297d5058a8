-- One row per (dataset): networks, identifier matching and filters, frozen.
CREATE TABLE dataset (
    dataset VARCHAR NOT NULL,
    networks VARCHAR[] NOT NULL,  -- The networks that give edges, earliest first.
    evidence_networks VARCHAR[] NOT NULL,  -- Networks that only add evidence to those edges.
    ontology VARCHAR,
    annotations VARCHAR,
    aliases VARCHAR[] NOT NULL,  -- Alias tables used for matching.
    taxon INTEGER,  -- The organism that both partners must belong to, where files say.
    filters JSON NOT NULL  -- Every filter's value.
);

-- One row per (dataset, protein).
CREATE TABLE protein (
    dataset VARCHAR NOT NULL,
    protein VARCHAR NOT NULL,
    symbol VARCHAR NOT NULL,
    product VARCHAR,  -- The gene product it matches, if any.
    identity VARCHAR NOT NULL,  -- What all its names resolve to; names from other files match on it.
    degree INTEGER NOT NULL,
    component INTEGER NOT NULL,  -- Its connected component: from 1, by falling size.
    n_terms INTEGER NOT NULL,  -- Its terms, ancestors included.
    n_informative INTEGER NOT NULL  -- Those within the term cut.
);

-- One row per (dataset, name): how each name in the dataset's networks was matched.
CREATE TABLE name_match (
    dataset VARCHAR NOT NULL,
    name VARCHAR NOT NULL,  -- The name as a network file has it.
    protein VARCHAR NOT NULL,
    product VARCHAR,  -- The gene product it matches, if any.
    matched_by VARCHAR NOT NULL,  -- identifier, symbol, synonym or alias; or ambiguous or unmatched.
    matched_name VARCHAR,  -- The product's own name that led to the match.
    candidates VARCHAR[]  -- The products that an ambiguous name fits.
);

-- One row per (dataset, protein_a, protein_b): an edge. Self-interactions are not edges.
CREATE TABLE interaction (
    dataset VARCHAR NOT NULL,
    protein_a VARCHAR NOT NULL,
    protein_b VARCHAR NOT NULL,
    weight DOUBLE NOT NULL,  -- The pair's highest score; 1 when the network has none.
    n_evidence INTEGER NOT NULL  -- Distinct publication and method pairs; a file that names neither counts once.
);

-- One row per (dataset, subject, reason): what a dataset left out.
CREATE TABLE dataset_exclusion (
    dataset VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,  -- What is counted: interaction rows, annotations or names.
    reason VARCHAR NOT NULL,  -- The first reason that applies.
    n BIGINT NOT NULL  -- How many.
);

-- One row per (dataset, network, line, name_a, name_b): a source row behind an edge or a
-- self-interaction.
CREATE TABLE interaction_evidence (
    dataset VARCHAR NOT NULL,
    protein_a VARCHAR NOT NULL,
    protein_b VARCHAR NOT NULL,
    network VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    name_a VARCHAR NOT NULL,  -- The first name in the source row.
    name_b VARCHAR NOT NULL,  -- The second.
    bait VARCHAR,  -- The protein that was the bait, where the file says.
    score DOUBLE,  -- The row's score.
    publication VARCHAR,  -- The row's publication.
    method VARCHAR  -- The row's detection method.
);

-- One row per (dataset, annotations, line, product, term): an annotation of one of the dataset's
-- proteins that names no live term.
CREATE TABLE lost_annotation (
    dataset VARCHAR NOT NULL,
    annotations VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    product VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    reason VARCHAR NOT NULL  -- obsolete term or unknown term.
);

-- One row per (dataset, protein, term): annotations with their ancestors, before the term cut.
CREATE TABLE protein_term (
    dataset VARCHAR NOT NULL,
    protein VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    direct BOOLEAN NOT NULL,  -- Annotated to this very term, not only to a descendant.
    informative BOOLEAN NOT NULL  -- The term is within the cut.
);

-- One row per (dataset, protein, term) that a NOT annotation rules out: the term and its
-- descendants.
CREATE TABLE protein_negation (
    dataset VARCHAR NOT NULL,
    protein VARCHAR NOT NULL,
    term VARCHAR NOT NULL
);

-- One row per (dataset, term) that some protein carries.
CREATE TABLE term_frequency (
    dataset VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    term_name VARCHAR NOT NULL,
    aspect VARCHAR NOT NULL,
    depth INTEGER NOT NULL,
    n_proteins INTEGER NOT NULL,  -- Proteins that carry the term or a descendant.
    informative BOOLEAN NOT NULL  -- Within the term cut, so used for graphs, entropy and prediction.
);

-- One row per (dataset, term, ancestor): proper ancestors, over the dataset's own relations.
CREATE TABLE dataset_ancestor (
    dataset VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    ancestor VARCHAR NOT NULL
);
