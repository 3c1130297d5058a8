-- Step 5 of a dataset: its baits, and all that they pulled down.

-- A protein that no row brought above the thresholds is named as the others are.
CREATE OR REPLACE TEMP TABLE screened AS
WITH own AS (
    FROM resolved
    WHERE name IN (SELECT prey FROM screen_line WHERE is_screen) OR name IN (SELECT name FROM bait_reading)
)
SELECT
    name, identity, own.product, held.protein IS NOT NULL AS is_held,
    coalesce(held.protein, first(coalesce(called, name)) OVER (PARTITION BY identity ORDER BY distance, name)) AS protein,
    coalesce(held.symbol, gene.symbol, min(own.symbol) OVER (PARTITION BY identity), min(called) OVER (PARTITION BY identity))
        AS symbol
FROM own
LEFT JOIN (SELECT identity, protein, symbol FROM protein WHERE dataset = $dataset) held USING (identity)
LEFT JOIN product_symbols($dataset) gene ON gene.product = own.product;

-- A condition comes from a table of baits, else from the screen's column, else from the label. It is
-- spelt in its commonest way. Variants of one gene in one condition are different baits. A table of
-- baits may cover other screens too, so it adds a purification only in a condition that this one has.
CREATE OR REPLACE TEMP TABLE purification AS
WITH given AS (
    SELECT
        label, has_rows, own.condition AS in_column, read_from, bait_reading.organism, screened.identity, protein,
        if(node IS NULL, coalesce(screened.symbol, protein), bait_reading.gene) AS gene,
        if(node IS NULL, coalesce(screened.symbol, protein), protein) AS plain,
        CASE WHEN count(*) OVER (PARTITION BY label) = 1 THEN listed.condition END AS in_table,
        coalesce(in_table, in_column, nullif(rest, ''), default_condition()) AS spelt,
        CASE WHEN in_table IS NOT NULL AND listed.gene IS NOT NULL THEN plain
            WHEN coalesce(in_table, in_column) IS NULL THEN coalesce(nullif(stem, ''), label)
            WHEN lower(rest) = lower(spelt) THEN stem
            ELSE label END AS variant
    FROM (SELECT label, condition, count(line) > 0 AS has_rows FROM screen_line WHERE is_screen GROUP BY ALL) own
    JOIN bait_reading USING (label)
    JOIN screened USING (name)
    LEFT JOIN listed_label listed USING (label)
),
counted AS (
    SELECT
        *,
        count(*) FILTER (has_rows) OVER (PARTITION BY spelt) AS n_spelt,
        count(DISTINCT lower(variant)) OVER (PARTITION BY identity, lower(spelt)) AS n_variants
    FROM (
        FROM given
        QUALIFY has_rows OR bool_or(has_rows) OVER (PARTITION BY lower(spelt))
            AND NOT bool_or(has_rows) OVER (PARTITION BY label, lower(spelt))
    )
)
SELECT
    *,
    first(spelt) OVER (PARTITION BY lower(spelt) ORDER BY n_spelt DESC, spelt) AS condition,
    if(max(n_variants) OVER (PARTITION BY identity) = 1, plain, min(variant) OVER (PARTITION BY identity, lower(variant)))
        AS bait
FROM counted;

SELECT refuse(
    'A table of baits lists ' || label || ' in several conditions, but the screen does not say in which of them '
    || 'its rows are. Give the screen a column of conditions, or give each condition a label of its own.'
)
FROM purification JOIN listed_row USING (label)
WHERE has_rows AND in_column IS NULL
GROUP BY label, spelt HAVING count(DISTINCT listed_row.condition) > 1 AND NOT bool_or(lower(listed_row.condition) = lower(spelt));

-- Two proteins may have one symbol.
UPDATE purification SET bait = label
WHERE bait IN (SELECT bait FROM purification GROUP BY bait HAVING count(DISTINCT identity) > 1);

INSERT INTO bait (dataset, label, condition, bait, gene, organism, protein, identity, read_from)
SELECT DISTINCT ON (label, condition) $dataset, label, condition, bait, gene, organism, protein, identity, read_from
FROM purification
ORDER BY label, condition, bait;

CREATE OR REPLACE TEMP TABLE unwanted AS
SELECT identity FROM group_member JOIN resolved ON name = member WHERE input = $contaminants
UNION
SELECT identity FROM named SEMI JOIN listed($contaminants) USING (protein);

INSERT INTO pull_down (
    dataset, bait, condition, prey, outcome, score, bfdr, spectral_count, replicates, fold_change, network, line
)
SELECT
    $dataset, bait, purification.condition, screened.protein,
    CASE WHEN is_edge THEN 'passed' WHEN is_near OR reason IS NULL THEN 'near' ELSE 'failed' END AS outcome,
    score, fdr, spectral_count, replicates, fold_change, network, line
FROM screen_line
JOIN purification ON purification.label = screen_line.label AND in_column IS NOT DISTINCT FROM screen_line.condition
JOIN screened ON name = prey
LEFT JOIN (SELECT DISTINCT network, line, true AS is_edge FROM interaction_evidence
    WHERE dataset = $dataset AND list_contains(getvariable('screens')::VARCHAR[], network))
    USING (network, line)
WHERE is_screen AND screened.identity NOT IN (FROM unwanted) AND (is_held OR $proteins IS NULL)
QUALIFY row_number() OVER (
    PARTITION BY bait, purification.condition, screened.protein
    ORDER BY outcome DESC, fdr, score DESC, spectral_count DESC, network, line
) = 1;

INSERT INTO detected_protein (dataset, protein, symbol, product, identity)
SELECT DISTINCT $dataset, protein, coalesce(symbol, protein), product, identity
FROM screened SEMI JOIN (SELECT prey AS protein FROM pull_down WHERE dataset = $dataset) USING (protein);
