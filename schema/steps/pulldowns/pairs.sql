-- Store the pairs of some baits as rows of the network $name. The FDR is within each bait. With many replicates even a
-- slight excess of background is significant, so a prey that is less than doubled counts as p = 1.
CREATE OR REPLACE TEMP TABLE scored_row AS
WITH tests AS (SELECT *, if(fold_change >= 2, log_of_p(p), 0) AS log_p FROM scored_pair JOIN scored_bait USING (bait))
FROM benjamini_hochberg('tests', n_tests, scope := bait)
JOIN (SELECT position AS prey, name, is_flagged FROM quantity_protein WHERE input = $quantities) USING (prey);

INSERT INTO evidence (network, line, name_a, name_b, score, role_a, role_b, fdr, contaminant)
SELECT $name, line, label, name, score, 'bait', 'prey', q, is_flagged FROM scored_row ORDER BY line;

INSERT INTO screen_row (network, line, gene, condition, spectral_count, replicates, intensities, fold_change, control_mean, p)
SELECT
    $name, line, gene, condition,
    CASE WHEN $are_counts THEN list_avg(amounts) END,
    CASE WHEN $are_counts THEN amounts::INTEGER[] END,
    CASE WHEN NOT $are_counts THEN amounts END,
    fold_change, control_mean, p
FROM scored_row ORDER BY line;
