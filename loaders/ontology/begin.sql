-- An ontology loader fills these. A link is a relation to a parent, an alt_id or a replaced_by.
CREATE OR REPLACE TEMP TABLE parsed (
    line BIGINT, term VARCHAR, term_name VARCHAR, aspect VARCHAR, obsolete BOOLEAN
);
CREATE OR REPLACE TEMP TABLE link (line BIGINT, term VARCHAR, relation VARCHAR, target VARCHAR);
