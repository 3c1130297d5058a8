-- A loader of quantities fills `parsed` with each row's protein, `staged_sample` with the samples in order, and
-- `staged_amount` with the cells that hold anything. The parameters are column numbers, or lists of them; see
-- reading/kinds/quantities.py.

-- The members of a protein group. Scaffold counts those that it leaves out, as (+2). In gi|…|gn|PNO1:56902| only
-- the symbol is of use.
CREATE OR REPLACE TEMP MACRO members(value) AS CASE
    WHEN contains(value, '|gn|') THEN [regexp_extract(value, '\|gn\|([^:|]+)', 1)]
    ELSE parts(regexp_replace(stated(value), ' \(\+[0-9]+\)$|^([^ ;]*\|[^ ;]*) [^;]*$', '\1'), ';')
END;

CREATE OR REPLACE TEMP TABLE parsed AS
SELECT
    line,
    coalesce(own[1], genes[1]) AS name,
    coalesce(genes[1], nullif(regexp_extract(description, '\bGN=(\S+)', 1), '')) AS symbol,
    own[2:] || genes[2:] || others || regexp_extract_all(coalesce(description, ''), '^[A-Z0-9]+_[A-Z]{3,5}\b') AS aliases,
    is_flagged OR lower(name) = 'decoy' OR list_bool_or(list_transform([name] || others, lambda n: is_contaminant(n))) AS is_flagged,
    coalesce(reason, name_fault(name)) AS reason
FROM (
    SELECT
        line, members(cell(c, $protein)) AS own, members(cell(c, $symbol)) AS genes,
        list_transform(cells(c, $names), lambda given: members(given)[1]) AS others,
        cell(c, $description) AS description, is_flagged(c, $contaminant) AS is_flagged, too_many(c, $width) AS reason
    FROM body
);

-- Some programs leave out a row's last cells if they are empty. If only the last row lacks them, it was cut short.
UPDATE parsed SET reason = 'too few columns'
WHERE line = (SELECT if(count(*) = 1, min(line), NULL) FROM body WHERE len(c) < $width)
    AND line = (SELECT max(line) FROM body) AND line > (SELECT min(line) FROM body);

-- A number that needs no look at the rest of the table.
CREATE OR REPLACE TEMP MACRO plain_number(text) AS CASE WHEN NOT contains(text, '_') THEN try_cast(text AS DOUBLE) END;
