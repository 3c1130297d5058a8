DELETE FROM staged_amount WHERE isnan(plain) OR plain IS NULL AND lacks_number(text);

-- All the samples share one decimal mark. 1.234 may be a thousand only if other numbers have a decimal comma.
SET VARIABLE mark = (
    SELECT coalesce(decimal_mark(text), (SELECT '.' FROM staged_amount WHERE plain <> floor(plain) LIMIT 1))
    FROM staged_amount WHERE plain IS NULL
);
SELECT refuse('Line ' || min(line) || ' has a decimal point, and others a decimal comma. Save all numbers in one way.')
FROM staged_amount WHERE getvariable('mark') = ',' AND plain <> floor(plain) HAVING count(*) > 0;
SELECT refuse('Line ' || min(line) || ' has points for thousands. Save numbers with no thousands separator.')
FROM staged_amount WHERE plain IS NULL AND is_grouped(text, '.') AND NOT contains(text, ',') HAVING count(*) > 0;

UPDATE staged_amount SET plain = number(text, getvariable('mark'), line) WHERE plain IS NULL;

UPDATE parsed SET reason = 'an amount is not a number'
WHERE reason IS NULL AND line IN (SELECT line FROM staged_amount WHERE isfinite(plain) IS NOT TRUE);

INSERT INTO rejection SELECT line, reason FROM parsed WHERE reason IS NOT NULL;
DELETE FROM parsed WHERE reason IS NOT NULL;

INSERT INTO quantity_sample (input, position, sample, measure) SELECT $input, position, sample, $measure FROM staged_sample;

INSERT INTO quantity_protein (input, position, name, is_flagged)
SELECT $input, row_number() OVER (ORDER BY name) - 1, name, bool_and(is_flagged) FROM parsed GROUP BY name;

CREATE OR REPLACE TEMP TABLE staged_line_protein AS
SELECT line, position AS protein_position, coalesce(share, 1) AS share, count(*) OVER (PARTITION BY name) > 1 AS is_repeated
FROM parsed JOIN (FROM quantity_protein WHERE input = $input) USING (name) LEFT JOIN staged_share USING (line);

-- Of several rows for one protein, as for its isoforms, each sample takes the highest.
CREATE OR REPLACE TEMP TABLE staged_repeat AS
SELECT protein_position, position, max(plain * share) AS amount, min(plain) < max(plain) AS is_varied
FROM staged_amount JOIN staged_line_protein USING (line) WHERE is_repeated AND plain <> 0 GROUP BY ALL;

INSERT INTO quantity_cell (input, protein_position, sample_position, amount)
SELECT $input, protein_position, position, plain * share
FROM staged_amount JOIN staged_line_protein USING (line) WHERE NOT is_repeated AND plain <> 0
UNION ALL
SELECT $input, protein_position, position, amount FROM staged_repeat;

-- SAINTq's input has its design above the header.
DELETE FROM rejection WHERE reason = 'text above the table' AND len($design::VARCHAR[][]) > 0;
INSERT INTO design_row (input, line, cells)
SELECT $input, unnest(range(len($design::VARCHAR[][]))), unnest($design::VARCHAR[][]);

INSERT INTO other_name
SELECT name, symbol, true FROM parsed
UNION
SELECT name, alias, false FROM (SELECT name, unnest(aliases) AS alias FROM parsed) WHERE NOT is_contaminant(alias);
