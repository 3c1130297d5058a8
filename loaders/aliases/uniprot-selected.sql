-- UniProt's idmapping_selected.tab: 1 accession, 2 entry name, 3 Entrez, 4 RefSeq, 19–21 Ensembl.
INSERT INTO parsed BY NAME
SELECT
    line,
    too_few(c, 13) AS reason,
    cell(c, 1) AS entity,
    parts(concat_ws(';', cell(c, 2), cell(c, 3), cell(c, 4), cell(c, 19), cell(c, 20), cell(c, 21)), ';')
        AS aliases
FROM body;
