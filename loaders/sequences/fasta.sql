-- Python has made a row of each record; see reading/fasta.py.
CREATE OR REPLACE TEMP TABLE parsed AS
SELECT
    line, cell(c, 1) AS identifier, cell(c, 2) AS gene, cell(c, 3) AS family, cell(c, 4) AS symbol,
    try_cast(cell(c, 5) AS INTEGER) AS taxon, parts(cell(c, 6), ';') AS names, cell(c, 7) AS residues,
    coalesce(name_fault(identifier), CASE
        WHEN residues IS NULL THEN 'no sequence'
        WHEN NOT regexp_full_match(residues, '[A-Z]+') THEN 'not amino acids'
        WHEN is_contaminant(identifier) THEN 'contaminant or decoy'
    END) AS reason
FROM body;
