-- Set the two sides beside each other: their edges, or else their baits' rows, into `compared`.
INSERT INTO diff_pair (diff, protein_a, protein_b, in_a, in_b, absence_reason)
WITH in_both AS (
    SELECT protein FROM (SELECT side, unnest([protein_a, protein_b]) AS protein FROM side_edge)
    GROUP BY protein HAVING count(DISTINCT side) = 2
)
SELECT
    $diff, protein_a, protein_b, bool_or(side = 'a'), bool_or(side = 'b'),
    CASE WHEN protein_a NOT IN (FROM in_both) OR protein_b NOT IN (FROM in_both) THEN 'protein absent' END
FROM side_edge
GROUP BY protein_a, protein_b;

CREATE OR REPLACE TEMP TABLE paired_bait AS
SELECT
    protein, variant, first(bait ORDER BY side) AS spelt,
    if(count(*) OVER (PARTITION BY spelt) > 1, spelt || ' (' || protein || ')', spelt) AS bait,
    bool_or(side = 'a') AS run_in_a, bool_or(side = 'b') AS run_in_b
FROM side_bait
GROUP BY protein, variant;

-- Spectra cannot be set beside intensities.
UPDATE side_row SET mean = NULL, replicates = NULL, intensities = NULL
WHERE (SELECT count(DISTINCT intensities IS NULL) FROM side_row) = 2;

INSERT INTO diff_bait (diff, bait, protein, in_a, in_b, own_a, own_b)
SELECT $diff, bait, protein, run_in_a, run_in_b, own_a, own_b
FROM paired_bait LEFT JOIN (
    SELECT protein, variant, max(mean) FILTER (side = 'a') AS own_a, max(mean) FILTER (side = 'b') AS own_b
    FROM side_row WHERE prey = protein GROUP BY ALL
) USING (protein, variant);

-- A file that lists even the faintest prey lists all, so one that it lacks had no spectra. In a file of
-- hits alone, a missing prey's counts are unknown.
CREATE OR REPLACE TEMP TABLE nothing_seen AS
SELECT side, protein, variant, list_resize([]::INTEGER[], max(len(replicates)), 0) AS zeros,
    list_resize([]::DOUBLE[], max(len(intensities)), 0) AS no_intensities
FROM side_row
WHERE side IN (SELECT side FROM side_row WHERE is_whole OR coalesce(list_sum(replicates), mean) <= 2 AND outcome = 'failed')
GROUP BY ALL;

CREATE OR REPLACE TEMP TABLE compared AS
WITH joined AS (
    SELECT
        protein, variant, prey,
        any_value(outcome) FILTER (side = 'a') AS outcome_a,
        any_value(outcome) FILTER (side = 'b') AS outcome_b,
        any_value(mean) FILTER (side = 'a') AS listed_a,
        any_value(mean) FILTER (side = 'b') AS listed_b,
        any_value(replicates) FILTER (side = 'a') AS counted_a,
        any_value(replicates) FILTER (side = 'b') AS counted_b,
        any_value(intensities) FILTER (side = 'a') AS measured_a,
        any_value(intensities) FILTER (side = 'b') AS measured_b
    FROM side_row
    WHERE prey <> protein
    GROUP BY ALL
)
SELECT
    row_number() OVER (ORDER BY bait, prey) AS id,
    bait, protein, prey, outcome_a, outcome_b,
    run_in_a AND run_in_b AS is_shared,
    outcome_a IS NOT DISTINCT FROM 'passed' AS in_a,
    outcome_b IS NOT DISTINCT FROM 'passed' AS in_b,
    if(outcome_a IS NULL, nullif(a.zeros, []), counted_a) AS replicates_a,
    if(outcome_b IS NULL, nullif(b.zeros, []), counted_b) AS replicates_b,
    coalesce(measured_a, nullif(a.no_intensities, [])) AS intensities_a,
    coalesce(measured_b, nullif(b.no_intensities, [])) AS intensities_b,
    coalesce(listed_a, list_avg(replicates_a), list_avg(intensities_a)) AS count_a,
    coalesce(listed_b, list_avg(replicates_b), list_avg(intensities_b)) AS count_b,
    is_shared AND len(intensities_a) >= 2 AND len(intensities_b) >= 2 AS is_measured,
    is_shared AND least(len(replicates_a), len(replicates_b)) >= 2
        AND replicates_a IS NOT NULL AND replicates_b IS NOT NULL AS is_counted
FROM joined
JOIN paired_bait USING (protein, variant)
LEFT JOIN (FROM nothing_seen WHERE side = 'a') a USING (protein, variant)
LEFT JOIN (FROM nothing_seen WHERE side = 'b') b USING (protein, variant);
