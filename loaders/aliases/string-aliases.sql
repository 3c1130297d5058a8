-- STRING's aliases: id, alias, source. Structures and enzyme classes are shared, not names.
INSERT INTO parsed BY NAME
SELECT
    line,
    too_few(c, 3) AS reason,
    regexp_replace(field(c, 'string_protein_id'), '^[0-9]+\.', '') AS entity,
    CASE WHEN field(c, 'source') IN ('SGD_PRIMARY', 'UniProt_GN_Name', 'Ensembl_HGNC_symbol')
        THEN field(c, 'alias') END AS symbol,
    CASE WHEN NOT regexp_matches(field(c, 'source'), '_(PDB|EC)$') THEN [field(c, 'alias')] END AS aliases
FROM body;
