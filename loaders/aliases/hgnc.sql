-- HGNC's complete set, or a custom download, whose columns have other names.
INSERT INTO parsed BY NAME
SELECT
    line,
    CASE WHEN lower(field(c, 'status')) <> 'approved' THEN 'not an approved symbol' END AS reason,
    field(c, 'hgnc_id') AS entity,
    coalesce(field(c, 'symbol'), field(c, 'approved_symbol')) AS symbol,
    parts(concat_ws(
        '|',
        field(c, 'alias_symbol'), field(c, 'alias_symbols'),
        field(c, 'prev_symbol'), field(c, 'previous_symbols'),
        field(c, 'entrez_id'), field(c, 'ncbi_gene_id'), field(c, 'ncbi_gene_id_supplied_by_ncbi'),
        field(c, 'ensembl_gene_id'), field(c, 'ensembl_id_supplied_by_ensembl'),
        field(c, 'uniprot_ids'), field(c, 'uniprot_id_supplied_by_uniprot')
    ), '[|,]') AS aliases
FROM body;
