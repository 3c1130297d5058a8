-- Store the rows of `compared` that pass on either side, with their tests in count_test. Without a test,
-- half as many spectra on the side that fails are a near miss too. Where that side has under a third
-- of the bait, a prey must fall three times as far, from what would have been three spectra.
INSERT INTO diff_pair (
    diff, bait, protein_a, protein_b, in_a, in_b, absence_reason, count_a, count_b, total_a, total_b, alpha, beta,
    log2_change, p
)
SELECT
    $diff, bait, least(protein, prey), greatest(protein, prey), in_a, in_b,
    CASE
        WHEN NOT is_shared THEN 'bait not in both'
        WHEN 'near' IN (outcome_a, outcome_b) THEN 'near miss'
        WHEN p IS NULL AND in_a <> in_b AND if(in_a, 2 * count_b >= count_a, 2 * count_a >= count_b) THEN 'near miss'
        WHEN in_a <> in_b AND bait_left < 1 / 3 AND NOT coalesce(
            bait_left * if(in_a, count_a, count_b) >= 3 * greatest(if(in_a, count_b, count_a), 1), false
        ) THEN 'less bait'
    END,
    count_a, count_b, list_sum(replicates_a), list_sum(replicates_b), nullif(alpha, 'nan'), nullif(beta, 'nan'),
    log2_change, p
FROM (
    SELECT compared.*, if(compared.in_a, own_b / nullif(own_a, 0), own_a / nullif(own_b, 0)) AS bait_left
    FROM compared JOIN (FROM diff_bait WHERE diff = $diff) USING (bait)
)
LEFT JOIN count_test USING (id)
WHERE in_a OR in_b;

UPDATE diff_bait SET depth_ratio = found
FROM (SELECT bait AS name, any_value(depth_ratio) AS found FROM compared JOIN count_test USING (id) GROUP BY bait)
WHERE diff = $diff AND bait = name;
