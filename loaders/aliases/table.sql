-- Any table of names: the cells of a row name one gene. $columns are the numbers of those to use.
-- The first is the gene's main identifier, but of two columns it is the one that repeats more.
CREATE OR REPLACE TEMP TABLE picked AS
SELECT line, list_transform($columns::INTEGER[], lambda i: cell(c, i)) AS names FROM body;

UPDATE picked SET names = list_reverse(names)
WHERE len(names) = 2 AND (SELECT count(DISTINCT names[2]) < count(DISTINCT names[1]) FROM picked
    WHERE names[1] IS NOT NULL AND names[2] IS NOT NULL);

INSERT INTO parsed BY NAME
SELECT
    line,
    CASE WHEN len(given) < 2 THEN 'no second name' END AS reason,
    given[1] AS entity,
    flatten(list_transform(given, lambda name:
        CASE WHEN regexp_matches(name, '^(sp|tr)\|') THEN [name] ELSE parts(name, '[|;]|, |///') END
    )) AS aliases
FROM (SELECT line, list_filter(names, lambda name: NOT is_missing(name)) AS given FROM picked);
