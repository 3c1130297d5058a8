-- The rows of a dataset's screens, below the thresholds too, and what is stated of each bait.

-- A plain table whose columns share few names may be a screen that does not say so. Its first
-- column is only kept from passing for host genes.
CREATE OR REPLACE TEMP TABLE two_sided AS
WITH first_name AS (
    SELECT DISTINCT network, name_a AS name FROM source_row
    WHERE network IN (SELECT network FROM source_network WHERE is_plain AND NOT is_screen)
)
SELECT network FROM first_name
LEFT JOIN (SELECT DISTINCT network, name_b AS name, true AS is_second FROM source_row) USING (network, name)
GROUP BY network
HAVING 4 * count(is_second) <= count(*);

-- A prey of another organism takes that into its name, so that it matches no host gene.
UPDATE source_row SET name_b = evidence.name_b || ' (' || taxon_b || ')'
FROM evidence SEMI JOIN (FROM source_network WHERE is_screen) USING (network)
WHERE (source_row.network, source_row.line) = (evidence.network, evidence.line) AND taxon_b IS NOT NULL
    AND organism(taxon_b) <> getvariable('taxon');

SET VARIABLE screens = (SELECT list(network) FROM source_network WHERE is_screen OR network IN (FROM two_sided));

CREATE OR REPLACE TEMP TABLE screen_line AS
SELECT
    network, line, is_screen, source_row.name_a AS label, source_row.name_b AS prey, reason,
    source_row.score, fdr, gene, condition, coalesce(organism, taxon_a::VARCHAR) AS organism,
    spectral_count, replicates, fold_change,
    is_weak AND coalesce(fdr <= greatest(0.2, 2 * $max_fdr), NOT has_fdr)
        AND coalesce(source_row.score >= 0.8 * threshold, threshold IS NULL)
        AND (fdr > $max_fdr OR source_row.score < threshold) IS TRUE AS is_near
FROM source_row
JOIN source_network USING (network)
JOIN evidence USING (network, line)
LEFT JOIN screen_row USING (network, line)
WHERE list_contains(getvariable('screens')::VARCHAR[], network) AND source_row.name_b IS NOT NULL AND (reason IS NULL OR is_weak AND is_screen);

-- A later table corrects an earlier one. A table that says what was run gives a label its condition only
-- where it has one, and the screen has no column of them.
CREATE OR REPLACE TEMP TABLE listed_row AS
FROM bait_label WHERE list_contains($baits::VARCHAR[], input)
QUALIFY rank() OVER (PARTITION BY label ORDER BY list_position($baits::VARCHAR[], input) DESC) = 1;

CREATE OR REPLACE TEMP TABLE listed_label AS
SELECT
    label, min(gene) AS gene, min(organism) AS organism,
    CASE WHEN count(was_run) = 0 OR count(*) = 1 AND NOT EXISTS (FROM screen_line WHERE condition IS NOT NULL)
        THEN min(condition) END AS condition
FROM listed_row GROUP BY label;

-- A purification that caught nothing has a row without a prey: where the screen lists only contaminants
-- or negative results for it; and, without a line, where only a table of baits has it.
INSERT INTO screen_line BY NAME
SELECT
    network, line, is_screen, source_row.name_a AS label, gene, condition,
    coalesce(organism, taxon_a::VARCHAR) AS organism
FROM source_row
JOIN (FROM source_network WHERE is_screen) USING (network)
JOIN evidence USING (network, line)
LEFT JOIN screen_row USING (network, line)
WHERE reason IN ('contaminant or decoy', 'negative') AND NOT is_contaminant(source_row.name_a);

INSERT INTO screen_line BY NAME
SELECT network, true AS is_screen, label, if(listed_label.condition IS NULL, own.condition, NULL) AS condition
FROM (FROM listed_row WHERE was_run) own
JOIN listed_label USING (label),
(SELECT min(network) AS network FROM source_network WHERE is_screen HAVING count(*) > 0)
WHERE NOT EXISTS (
    FROM screen_line WHERE screen_line.label = own.label AND (
        own.condition IS NULL OR listed_label.condition IS NOT NULL OR lower(screen_line.condition) = lower(own.condition)
    )
);

CREATE OR REPLACE TEMP TABLE stated_label AS
SELECT
    label, network, is_screen,
    coalesce(listed.gene, own.gene) AS gene,
    listed.gene IS NOT NULL AS is_listed,
    coalesce(listed.organism, own.organism) AS organism,
    CASE WHEN coalesce(listed.organism, own.organism) IS NOT NULL
        THEN is_other_species(coalesce(listed.organism, own.organism), getvariable('taxon')) END AS is_other_species
FROM (
    SELECT label, first(network ORDER BY NOT is_screen, network) AS network, bool_or(is_screen) AS is_screen,
        min(gene) AS gene, min(organism) AS organism
    FROM screen_line GROUP BY label
) own
LEFT JOIN listed_label listed USING (label);
