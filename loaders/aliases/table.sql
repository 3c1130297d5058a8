-- Any table of names: the cells of a row name one gene. $names are the numbers of those to use,
-- and in $spaced spaces separate names.
-- The first is the gene's main identifier, but of two columns it is the one that repeats more.
CREATE OR REPLACE TEMP TABLE picked AS
SELECT line, cell(c, ($spaced::INTEGER[])[1]) AS first_symbol, list_transform($names::INTEGER[], lambda i:
    if(list_contains($spaced::INTEGER[], i), replace(cell(c, i), ' ', ';'), cell(c, i))) AS names
FROM body;

UPDATE picked SET names = list_reverse(names)
WHERE len(names) = 2 AND (SELECT count(DISTINCT names[2]) < count(DISTINCT names[1]) FROM picked
    WHERE names[1] IS NOT NULL AND names[2] IS NOT NULL);

INSERT INTO parsed BY NAME
SELECT
    line,
    CASE WHEN len(given) < 2 THEN 'no second name' END AS reason,
    if(len($spaced::INTEGER[]) > 0, split_part(given[1], ';', 1), given[1]) AS entity,
    regexp_extract(first_symbol, '^[^ ;]+') AS symbol,
    flatten(list_transform(given, lambda name:
        CASE WHEN regexp_matches(name, '^(sp|tr)\|') THEN [name] ELSE parts(name, '[|;]|, |///') END
    )) AS aliases
FROM (SELECT *, list_filter(names, lambda name: NOT is_missing(name)) AS given FROM picked);
