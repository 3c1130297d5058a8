-- A network loader fills this, with a reason in the rows that it cannot use.
CREATE OR REPLACE TEMP TABLE parsed AS
SELECT * EXCLUDE (network), NULL::VARCHAR AS reason, false AS alone FROM evidence LIMIT 0;

-- Cytoscape's types for DNA, reactions, compounds and metabolites; and for genetic interactions.
CREATE OR REPLACE TEMP MACRO sif_not_protein(type) AS
    lower(type) IN ('pd', 'pr', 'rc', 'cr', 'gl', 'pm', 'mp');
CREATE OR REPLACE TEMP MACRO sif_genetic(type) AS regexp_matches(type, '^gi$|genetic', 'i');

CREATE OR REPLACE TEMP MACRO publication_id(value) AS
    regexp_replace(lower(value), '^(?:pubmed|pmid)?:? ?([0-9]+)$', 'pubmed:\1');
