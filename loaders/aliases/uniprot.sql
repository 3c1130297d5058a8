-- UniProt's idmapping.dat: accession, kind of id, id. Only ids that name a gene or protein count:
-- other databases' bare numbers would be taken for Entrez ids.
INSERT INTO parsed BY NAME
SELECT
    line,
    too_few(c, 3) AS reason,
    cell(c, 1) AS entity,
    CASE WHEN cell(c, 2) = 'Gene_Name' THEN cell(c, 3) END AS symbol,
    CASE WHEN regexp_full_match(
        cell(c, 2),
        'UniProtKB-ID|Gene_.*|GeneID|RefSeq.*|Ensembl.*|STRING|HGNC|SGD|MGI|FlyBase|WormBase|ZFIN'
        || '|TAIR|Araport|PomBase|dictyBase|EcoGene'
    ) THEN [cell(c, 3)] END AS aliases
FROM body;
