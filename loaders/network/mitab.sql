-- PSI-MITAB 2.5 to 2.8. A cell holds values of the form db:id(text), separated by | outside quotes.
-- IntAct once extended 2.5 to 31 columns of its own, with roles and types in other places.

CREATE OR REPLACE TEMP MACRO mi_values(value) AS
    regexp_extract_all(coalesce(value, ''), '(?:[^|"]|"(?:[^"\\]|\\.)*"|")+');
CREATE OR REPLACE TEMP MACRO mi_id(value) AS nullif(trim(
    regexp_extract(value, '^[^:]*:("(?:[^"\\]|\\.)*"|[^(]*)', 1), '" '
), '');
CREATE OR REPLACE TEMP MACRO mi_first(value, databases) AS
    list_filter(mi_values(value), lambda part: regexp_matches(part, '^ *(' || databases || '):', 'i'))[1];
CREATE OR REPLACE TEMP MACRO mi_role(value) AS CASE
    WHEN regexp_matches(value, 'MI:0496|^bait$') THEN 'bait'
    WHEN regexp_matches(value, 'MI:0498|^prey$') THEN 'prey'
END;
CREATE OR REPLACE TEMP MACRO mi_not_protein(id, type) AS
    coalesce(mi_code(type) NOT IN ('MI:0326', 'MI:0327'), false)
    OR regexp_matches(id, '^(chebi|complex|rnacentral):', 'i');

-- Interactors repeat from row to row, so each is read once.
CREATE OR REPLACE TEMP TABLE side AS
SELECT
    *,
    mi_id(coalesce(
        mi_first(id, 'uniprotkb'), mi_first(id, 'entrez ?gene/locuslink'), mi_values(id)[1]
    )) AS name
FROM (
    SELECT DISTINCT unnest([
        {'id': cell(c, 1), 'alternatives': cell(c, 3), 'aliases': cell(c, 5)},
        {'id': cell(c, 2), 'alternatives': cell(c, 4), 'aliases': cell(c, 6)}
    ], recursive := true)
    FROM body
);

INSERT INTO parsed BY NAME
WITH named AS (SELECT DISTINCT id, name FROM side),
placed AS (
    SELECT *, len(c) = 31 AS old_intact FROM body
)
SELECT
    line,
    coalesce(too_few(c, 15), CASE WHEN NOT regexp_matches(c[10], '^[ "]*(taxid:|-|$)', 'i')
        OR NOT regexp_matches(c[11], '^[ "]*(taxid:|-|$)', 'i') THEN 'columns out of place' END) AS reason,
    -- One side is - in an intramolecular event.
    CASE WHEN a.id = '-' THEN b.name ELSE a.name END AS name_a,
    CASE WHEN b.id = '-' THEN a.name ELSE b.name END AS name_b,
    mi_code(c[7]) AS method_id,
    coalesce(nullif(trim(regexp_extract(mi_values(cell(c, 7))[1], '\((.*)\)', 1), '"'), ''), method_id)
        AS method,
    coalesce(
        'pubmed:' || nullif(regexp_extract(c[9], '(?:pubmed|pmid):"?([0-9]+)', 1, 'i'), ''),
        nullif(lower(mi_values(cell(c, 9))[1]), '-')
    ) AS publication,
    taxon_in(cell(c, 10)) AS taxon_a,
    taxon_in(cell(c, 11)) AS taxon_b,
    try_cast(regexp_extract(c[15], 'miscore:([0-9.]+)', 1) AS DOUBLE) AS score,
    mi_role(c[CASE WHEN old_intact THEN 16 ELSE 19 END]) AS role_a,
    mi_role(c[CASE WHEN old_intact THEN 17 ELSE 20 END]) AS role_b,
    lower(cell(c, 36)) = 'true' AS negative,
    mi_genetic(mi_code(c[12])[4:]::INTEGER) AS genetic,
    mi_not_protein(a.id, c[CASE WHEN old_intact THEN 22 ELSE 21 END])
        OR mi_not_protein(b.id, c[CASE WHEN old_intact THEN 23 ELSE 22 END]) AS not_protein
FROM placed LEFT JOIN named a ON a.id = cell(c, 1) LEFT JOIN named b ON b.id = cell(c, 2);

-- Gene names, locus names and other databases' identifiers; not synonyms, which mislead.
INSERT INTO other_name
SELECT
    name,
    mi_id(value),
    regexp_matches(value, '\(gene name\)$|^hgnc:[A-Za-z]|^entrez gene/locuslink:[^(]*[A-Za-z][^(]*$')
        AS is_symbol
FROM (SELECT name, unnest(mi_values(concat_ws('|', id, alternatives, aliases))) AS value FROM side)
WHERE is_symbol OR regexp_matches(
    value,
    '\((locus|orf) name\)$|^(uniprot/swiss-prot|uniprotkb|entrez ?gene/locuslink|cygd|sgd|ensembl):[^(]*$'
);
