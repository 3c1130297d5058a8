-- Add side $side, which is $dataset in $condition or whole, to the temporary tables of a diff.
INSERT INTO diff_protein (diff, protein, symbol, identity)
SELECT $diff, protein, symbol, identity FROM counterpart
WHERE protein NOT IN (SELECT protein FROM diff_protein WHERE diff = $diff);

CREATE TEMP TABLE IF NOT EXISTS side_edge (side VARCHAR, protein_a VARCHAR, protein_b VARCHAR);

INSERT INTO side_edge
SELECT $side, least(a.protein, b.protein), greatest(a.protein, b.protein)
FROM interaction JOIN counterpart a ON a.own_name = protein_a JOIN counterpart b ON b.own_name = protein_b
WHERE dataset = $dataset AND NOT $has_baits;

-- A bait is its protein, its variant if it has several, and with $by_condition its condition.
CREATE OR REPLACE TEMP TABLE own_bait AS
SELECT
    $side AS side, bait AS own_bait, condition, counterpart.protein,
    if(bait IN (gene, bait.protein), symbol, bait) || if($by_condition, ' in ' || condition, '') AS bait,
    lower(if(bait IN (gene, bait.protein), '', bait) || if($by_condition, ' in ' || condition, '')) AS variant
FROM bait JOIN counterpart ON own_name = bait.protein
WHERE dataset = $dataset AND condition = coalesce($condition, condition) AND $has_baits
QUALIFY row_number() OVER (PARTITION BY own_bait, condition ORDER BY label) = 1;

CREATE OR REPLACE TEMP TABLE own_row AS
SELECT
    side, own_bait.protein, variant, counterpart.protein AS prey, outcome, replicates, intensities,
    coalesce(spectral_count, list_avg(intensities)) AS mean, network IN (SELECT network FROM scoring) AS is_whole
FROM pull_down
LEFT JOIN (SELECT network, line, intensities FROM screen_row WHERE intensities IS NOT NULL) USING (network, line)
JOIN own_bait ON own_bait = pull_down.bait AND own_bait.condition = pull_down.condition
JOIN counterpart ON own_name = prey
WHERE dataset = $dataset;

CREATE TEMP TABLE IF NOT EXISTS side_bait AS FROM own_bait LIMIT 0;
CREATE TEMP TABLE IF NOT EXISTS side_row AS FROM own_row LIMIT 0;
INSERT INTO side_bait FROM own_bait;
INSERT INTO side_row FROM own_row;
