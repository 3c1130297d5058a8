-- Any table of genes and their terms. The parameters are column numbers, or lists of them. The terms
-- are the GO ids in $term or their numbers in $go_number, or else the name in $set.
INSERT INTO parsed BY NAME
SELECT
    line,
    coalesce(too_many(c, $width), name_fault(product)) AS reason,
    product,
    split_part(split_part(cell(c, $symbol), ' ', 1), ';', 1) AS symbol,
    array_to_string(cells(c, $names) || parts(cell(c, $symbol), '[ ;]'), '|') AS synonyms,
    cell(c, $taxon) AS taxon,
    evidence_code_of(cell(c, $evidence)) AS evidence_code,
    has_not(array_to_string(cells(c, $qualifier), '|')) OR is_yes(cell(c, $negated)) AS negated,
    regexp_replace(nullif(cell(c, $reference), '-'), '(^|[|,;]) ?([0-9])', '\1PMID:\2', 'g') AS reference,
    CASE WHEN $set IS NOT NULL THEN terms[1] END AS term_name,
    unnest(CASE WHEN len(terms) = 0 THEN [NULL] ELSE terms END) AS term
FROM (
    SELECT
        *,
        coalesce(cell(c, $gene), cell(c, $symbol)) AS product,
        CASE WHEN $go_number IS NOT NULL
            THEN list_transform(regexp_extract_all(coalesce(cell(c, $go_number), ''), '^[0-9]{1,7}$'), lambda n: 'GO:' || lpad(n, 7, '0'))
        WHEN $set IS NULL
            THEN list_distinct(regexp_extract_all(
                replace(upper(coalesce(array_to_string(cells(c, $term), ' '), '')), 'GO_', 'GO:'), 'GO:[0-9]{7}'
            ))
            ELSE list_filter([cell(c, $set)], lambda name: NOT is_missing(name))
        END AS terms
    FROM body
);
