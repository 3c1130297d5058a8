-- One row per (input): a loaded file.
CREATE TABLE input (
    input VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,  -- ontology, annotations, network, aliases, complexes, clusters, proteins or table.
    file_name VARCHAR NOT NULL,  -- Name of the file, without its folder.
    checksum VARCHAR NOT NULL,  -- SHA-256 of the file as given.
    format VARCHAR NOT NULL,  -- The format it was read as.
    release VARCHAR,  -- The release or date that the file states.
    options JSON NOT NULL,  -- Options given to the loader.
    n_loaded BIGINT NOT NULL,  -- Rows loaded; for an ontology, terms.
    n_rejected BIGINT NOT NULL  -- Rows kept in rejected_row instead.
);

-- One row per (input, line) that was not loaded. Blank lines, comments and headers are not rows.
CREATE TABLE rejected_row (
    input VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    reason VARCHAR NOT NULL,  -- Why it was not loaded.
    text VARCHAR NOT NULL  -- The row, with tabs between its cells.
);

-- One row per (ontology, term) that is not obsolete.
CREATE TABLE term (
    ontology VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    term_name VARCHAR NOT NULL,
    aspect VARCHAR NOT NULL,
    depth INTEGER NOT NULL
);

-- One row per (ontology, term, parent, relation) between live terms.
CREATE TABLE term_edge (
    ontology VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    parent VARCHAR NOT NULL,  -- The term that the relation points to.
    relation VARCHAR NOT NULL  -- is_a, part_of, regulates and so on.
);

-- One row per (ontology, term, ancestor): the closure over is_a and part_of within one aspect.
CREATE TABLE term_ancestor (
    ontology VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    ancestor VARCHAR NOT NULL,  -- An ancestor of the term, or the term itself.
    distance INTEGER NOT NULL  -- Length of the shortest path; 0 for the term itself.
);

-- One row per (ontology, old_id, term): where an identifier that is not a live term leads.
CREATE TABLE term_redirect (
    ontology VARCHAR NOT NULL,
    old_id VARCHAR NOT NULL,  -- An alternative id or an obsolete term.
    term VARCHAR  -- The live term that takes its annotations; NULL when there is none.
);

-- One row per (annotations, product): an annotated gene product.
CREATE TABLE product (
    annotations VARCHAR NOT NULL,
    product VARCHAR NOT NULL,
    symbol VARCHAR,  -- Its gene symbol.
    product_type VARCHAR,  -- protein, ncRNA, protein_complex and so on.
    taxon INTEGER,  -- NCBI taxon.
    synonyms VARCHAR[] NOT NULL  -- Its other names.
);

-- One row per (annotations, line, product, term): an annotation as its file states it.
CREATE TABLE annotation (
    annotations VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    product VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    negated BOOLEAN NOT NULL,  -- True for NOT.
    evidence_code VARCHAR,  -- GO evidence code, such as IDA.
    reference VARCHAR  -- The supporting references.
);

-- One row per (annotations, term): the name that a GMT file gives a set.
CREATE TABLE gene_set (
    annotations VARCHAR NOT NULL,
    term VARCHAR NOT NULL,
    term_name VARCHAR NOT NULL
);

-- One row per (network, line, name_a, name_b): a reported pair, before any filter.
CREATE TABLE evidence (
    network VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    name_a VARCHAR NOT NULL,  -- The first name in the row.
    name_b VARCHAR,  -- The second; NULL for a node listed without a partner.
    score DOUBLE,  -- The row's score; STRING's is divided by 1,000.
    publication VARCHAR,  -- Such as pubmed:11805826.
    method VARCHAR,  -- Detection method, by name.
    method_id VARCHAR,  -- Detection method, as a PSI-MI identifier.
    role_a VARCHAR,  -- bait or prey, where the file says.
    role_b VARCHAR,  -- bait or prey, where the file says.
    taxon_a INTEGER,  -- NCBI taxon of the first name.
    taxon_b INTEGER,  -- NCBI taxon of the second.
    negative BOOLEAN NOT NULL DEFAULT false,  -- The row says that the two do not interact.
    genetic BOOLEAN NOT NULL DEFAULT false,  -- Genetic, predicted or functional; not physical.
    not_protein BOOLEAN NOT NULL DEFAULT false,  -- A partner is not a protein.
    fdr DOUBLE,  -- SAINT's Bayesian false discovery rate.
    channels MAP(VARCHAR, DOUBLE)  -- STRING's score in each channel that has one.
);

-- One row per (input, entity, alias): a name from an alias table, or that a network gives.
CREATE TABLE alias (
    input VARCHAR NOT NULL,
    entity VARCHAR NOT NULL,  -- The main identifier of a gene or protein.
    alias VARCHAR NOT NULL,  -- Another of its names.
    is_symbol BOOLEAN NOT NULL  -- The file calls this name its symbol.
);

-- One row per (input, group_id, member): a member of a known complex, of an imported cluster
-- or of a protein list.
CREATE TABLE group_member (
    input VARCHAR NOT NULL,
    group_id VARCHAR NOT NULL,  -- The file's identifier of the group, or its line.
    group_name VARCHAR NOT NULL,  -- The group's name.
    member VARCHAR NOT NULL,  -- The member, as the file names it.
    taxon INTEGER  -- NCBI taxon of the group, where the file says.
);
