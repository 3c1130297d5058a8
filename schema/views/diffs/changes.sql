-- One row per (diff, bait, protein_a, protein_b): a pair as one bait shows it. Without baits, bait is NULL.
--   status: kept, if it passes on both sides. gained or lost, if it passes on one, and its counts have
--     changed that way at q < 0.05 where they can be tested. inconclusive, if it was looked for on both
--     sides and passes on one, but that shows no change. untested, if it was not looked for on both.
--   reason: Why it is inconclusive: near miss, less bait, not significant or counts go the other way. Or why
--     it is untested: bait not in both, or protein absent.
--   in_a: It passes on the first side.
--   in_b: It passes on the second.
--   count_a: Mean spectral count, or intensity, on the first side.
--   count_b: That on the second.
--   log2_change: log2 of the second side's count over the first's, allowing for depth. Half a spectrum is added to each total.
--   p: Two-sided: a beta-binomial test of counts, or a moderated t-test of intensities. NULL without replicates on both sides.
--   q: Benjamini–Hochberg, over the diff's pairs that have a p.
CREATE VIEW pair_change AS
WITH tested AS (SELECT *, log_of_p(p) AS log_p FROM diff_pair),
judged AS (
    SELECT *, coalesce(absence_reason, CASE
        WHEN in_a = in_b THEN NULL
        WHEN q >= default_fdr() THEN 'not significant'
        WHEN (log2_change > 0) <> in_b THEN 'counts go the other way'
    END) AS reason
    FROM benjamini_hochberg('tested', count(log_p) OVER (PARTITION BY diff), scope := diff)
)
SELECT
    diff, bait, protein_a, protein_b,
    CASE
        WHEN reason IN ('bait not in both', 'protein absent') THEN 'untested'
        WHEN reason IS NOT NULL THEN 'inconclusive'
        WHEN in_a AND in_b THEN 'kept'
        WHEN in_b THEN 'gained'
        ELSE 'lost'
    END AS status,
    reason, in_a, in_b, count_a, count_b, log2_change, p, q
FROM judged;

-- One row per (diff, protein_a, protein_b) that passes on either side. Where several baits show a pair,
-- it is kept if some find it on each side; otherwise it has the values of the one that shows most.
--   symbol_a: The first protein's symbol.
--   symbol_b: The second's.
--   status: kept, gained, lost, inconclusive or untested, as in pair_change.
--   reason: Why it is inconclusive or untested.
--   in_a: It passes on the first side.
--   in_b: It passes on the second.
--   count_a: Mean spectral count, or intensity, on the first side.
--   count_b: That on the second.
--   log2_change: log2 of the second side's count over the first's, allowing for depth. Half a spectrum is added to each total.
--   p: Two-sided: a beta-binomial test of counts, or a moderated t-test of intensities. NULL without replicates on both sides.
--   q: As in pair_change.
CREATE VIEW interaction_change AS
WITH pair AS (
    SELECT
        diff, protein_a, protein_b, bool_or(in_a) AS in_a, bool_or(in_b) AS in_b,
        count(*) FILTER (in_a AND reason IS DISTINCT FROM 'bait not in both') > 0
            AND count(*) FILTER (in_b AND reason IS DISTINCT FROM 'bait not in both') > 0 AS is_kept,
        arg_min(
            struct_pack(bait, status, reason, count_a, count_b, log2_change, p, q),
            (status <> 'kept', reason IS NOT NULL, status = 'untested', coalesce(p, 2), bait)
        ) AS best
    FROM pair_change
    GROUP BY diff, protein_a, protein_b
)
SELECT
    diff, protein_a, protein_b, symbol_a, symbol_b,
    if(is_kept, 'kept', best.status) AS status,
    CASE WHEN NOT is_kept THEN best.reason END AS reason,
    in_a, in_b, best.bait, best.count_a, best.count_b, best.log2_change, best.p, best.q
FROM pair
JOIN (SELECT diff, protein AS protein_a, symbol AS symbol_a FROM diff_protein) USING (diff, protein_a)
JOIN (SELECT diff, protein AS protein_b, symbol AS symbol_b FROM diff_protein) USING (diff, protein_b);

-- One row per (diff, cluster) with a pair inside it: whether it keeps fewer of either side's pairs than a
-- typical cluster does.
--   n_kept: Pairs within the cluster that are kept.
--   n_gained: Those gained.
--   n_lost: Those lost.
--   n_inconclusive: Those inconclusive.
--   n_untested: Those untested.
--   direction: lost or gained, whichever is less likely by chance.
--   share_kept: The share of the kept and lost pairs that are kept; for gained, of the kept and gained.
--   share_expected: That share in a typical cluster as dense and as well covered.
--   p: Twice the smaller p of two binomial tests, one for a loss and one for a gain. It is 1 if one bait or protein has all the pairs,
--     and NULL with fewer than three that are kept, gained or lost.
--   q: Benjamini–Hochberg, over the diff's clusters that have a p.
CREATE VIEW cluster_change AS
WITH tested AS (
    SELECT
        *,
        (coalesce(p_a, 1), n_gained) <= (coalesce(p_b, 1), n_lost) AS is_loss,
        CASE WHEN n_kept + n_gained + n_lost >= 3 THEN least(2 * p_a, 2 * p_b, 1) END AS p,
        log_of_p(p) AS log_p
    FROM diff_cluster
)
SELECT
    diff, cluster, run, n_kept, n_gained, n_lost, n_inconclusive, n_untested,
    CASE WHEN p < 1 THEN if(is_loss, 'lost', 'gained') END AS direction,
    n_kept / nullif(n_kept + if(is_loss, n_lost, n_gained), 0) AS share_kept,
    if(is_loss, expected_a, expected_b) AS share_expected,
    p,
    q
FROM benjamini_hochberg('tested', count(log_p) OVER (PARTITION BY diff), scope := diff);
