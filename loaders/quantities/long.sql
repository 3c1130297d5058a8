-- A row for each protein in each sample. The rows may say what their sample is, which becomes its design.
CREATE OR REPLACE TEMP TABLE long_row AS
SELECT
    line, nullif(array_to_string(cells(c, $sample), '_'), '') AS sample, cell(c, $amount) AS text,
    list_transform(cells(c, $described), lambda value: coalesce(value, '')) AS described
FROM body;

UPDATE parsed SET reason = 'no sample' WHERE line IN (SELECT line FROM long_row WHERE sample IS NULL);
DELETE FROM long_row WHERE line IN (SELECT line FROM parsed WHERE reason IS NOT NULL);

CREATE OR REPLACE TEMP TABLE staged_sample AS
SELECT sample, row_number() OVER (ORDER BY sample) - 1 AS position FROM long_row GROUP BY sample;

CREATE OR REPLACE TEMP VIEW staged_share AS SELECT NULL::BIGINT AS line, 1 AS share;

CREATE OR REPLACE TEMP TABLE staged_amount AS
SELECT line, position::INTEGER AS position, plain_number(text) AS plain, text FROM long_row JOIN staged_sample USING (sample);

INSERT INTO design_row (input, line, cells)
SELECT $input, 0, ['sample'] || $descriptions::VARCHAR[] WHERE len($described::INTEGER[]) > 0
UNION ALL
SELECT $input, min(line), [sample] || described FROM long_row WHERE len(described) > 0 GROUP BY sample, described;
