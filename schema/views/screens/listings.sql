-- `ppidb baits`: how each label was read.
CREATE MACRO baits_labels(dataset_name) AS TABLE
SELECT label, bait, gene, condition, organism, read_from FROM bait WHERE dataset = dataset_name ORDER BY bait, condition, label;

-- `ppidb baits`: each bait's prey, with its home in a run if one is given.
CREATE MACRO baits_prey(dataset_name, run_name := NULL) AS TABLE
SELECT * EXCLUDE (dataset, bait_protein)
FROM (FROM bait_prey WHERE dataset = dataset_name)
LEFT JOIN (SELECT protein AS prey, cluster FROM protein_cluster WHERE run = run_name) USING (prey)
LEFT JOIN (SELECT protein AS prey, accession FROM protein_accessions(dataset_name)) USING (prey)
ORDER BY bait, condition, spectral_count DESC, score DESC, prey;

-- `ppidb baits`: the complexes with two subunits among a bait's prey, or one and the bait. A complex fits
-- best unless a better one has more than half of those prey.
--
-- A catalogue has many variants of one complex, and one prey more or less decides which fits best. So two
-- such findings are of one family if each one's complex has most of the other's prey, and half of its
-- members in the catalogue; or, for one bait, two thirds of the other's prey. The family's leading complex
-- is the one that can stand for most of the dataset's findings, and then fits them best. `named_as` gives
-- it, beside the variant that fits best.
CREATE MACRO baits_complexes(dataset_name, complexes_name := NULL) AS TABLE
WITH listed AS MATERIALIZED (
    SELECT *, len(list_filter(
        coalesce(list(prey) OVER (
            PARTITION BY bait, condition ORDER BY round(log10(p + 1e-320), 8), full_size, length(complex_name), complex
            ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        ), []),
        lambda other: 2 * len(list_intersect(prey, other)) > shared
    )) = 0 AS fits_best
    FROM bait_complex
    WHERE dataset = dataset_name AND complexes = coalesce(complexes_name, complexes) AND shared + has_bait::INTEGER >= 2
),
members AS MATERIALIZED (
    SELECT complexes, complex, list(member) AS members
    FROM (SELECT input AS complexes, group_id AS complex, member FROM group_member) SEMI JOIN listed USING (complexes, complex)
    GROUP BY ALL
),
-- Each finding, with the complexes that might stand for it. `fit` is whole, so that its sums can break ties.
held AS MATERIALIZED (
    SELECT
        bait, condition, complexes, finding.complex, other.complex AS other, other.complex_name AS other_name,
        (1000000 * other.shared * other.shared // other.full_size) AS fit,
        len(list_intersect(finding.prey, other.prey)) / finding.shared AS of_prey,
        2 * len(list_intersect(finding.members, other.members)) >= greatest(finding.full_size, other.full_size) AS is_variant
    FROM (FROM listed JOIN members USING (complexes, complex) WHERE fits_best) finding
    JOIN (FROM listed JOIN members USING (complexes, complex)) other USING (bait, condition, complexes)
    WHERE if(finding.shared = 1, other.complex = finding.complex, of_prey > 1 / 2)
),
named AS MATERIALIZED (
    SELECT bait, condition, complexes, complex, other, other_name
    FROM (
        SELECT held.*, count(*) OVER own AS n_findings, sum(fit) OVER own AS whole_fit
        FROM held SEMI JOIN held back
            ON back.complexes = held.complexes AND back.complex = held.other AND back.other = held.complex
            AND (held.is_variant OR back.bait = held.bait AND least(held.of_prey, back.of_prey) >= 2 / 3)
        WINDOW own AS (PARTITION BY complexes, other)
    )
    QUALIFY row_number() OVER (
        PARTITION BY bait, condition, complexes, complex ORDER BY n_findings DESC, whole_fit DESC, length(other_name), other
    ) = 1
)
SELECT
    bait, condition, complex_name, shared, full_size, n_detected, has_bait, p, q,
    is_leading IS TRUE AS is_leading, other_name AS named_as, prey, complexes, complex
FROM listed
LEFT JOIN named USING (bait, condition, complexes, complex)
LEFT JOIN (SELECT DISTINCT bait, condition, complexes, other AS complex, true AS is_leading FROM named)
    USING (bait, condition, complexes, complex)
ORDER BY bait, condition, round(log10(p + 1e-320), 8), full_size, length(complex_name), complex;

-- `ppidb baits`: each bait's terms with q < 0.05 on two prey or more. A bait may catch several things, so
-- those come first that it caught most wholly, cellular components ahead. A few are marked as leading,
-- and stand for the others.
CREATE MACRO baits_terms(dataset_name) AS TABLE
WITH placed AS MATERIALIZED (
    SELECT *, [bait, condition] AS side, row_number() OVER (
        PARTITION BY bait, condition
        ORDER BY round(hits / (term_size + 3) * if(aspect = 'cellular_component', 1, 0.7), 9) DESC, len(ancestors) DESC, term
    ) AS place
    FROM (FROM bait_term WHERE dataset = dataset_name AND q < default_fdr() AND hits >= 2)
    JOIN term_lineages(dataset_name) USING (term)
),
candidate AS (SELECT side, place, term, aspect, ancestors, prey AS carriers FROM placed)
SELECT
    bait, condition, term, term_name, aspect, hits, n_prey, term_size, background_size, p, q, place,
    leader IS NOT DISTINCT FROM term AS is_leading, prey, source
FROM placed LEFT JOIN term_leaders('candidate') USING (side, term)
ORDER BY bait, condition, place;

-- `ppidb baits`: the clusters that are home to a bait's prey, and the labelled ones above them.
CREATE MACRO baits_clusters(run_name) AS TABLE
SELECT bait, condition, cluster, name, shared, size, has_bait, prey
FROM (FROM bait_cluster WHERE run = run_name)
JOIN (SELECT cluster, label, name FROM cluster_label WHERE run = run_name) USING (cluster)
WHERE n_homed > 0 OR label IS NOT NULL
ORDER BY bait, condition, shared * shared / size DESC, cluster;

-- `ppidb baits`: each bait in each condition, with its leading complexes and terms. The complexes are
-- those with two of: q < 0.05, three subunits caught, a third of the subunits caught; or that stand for a
-- variant which has. n_known is NULL where the references cannot show that none is known.
CREATE MACRO baits_summary(dataset_name, complexes_name := NULL) AS TABLE
SELECT
    bait, condition, coalesce(n_prey, 0) AS n_prey,
    CASE WHEN n_known > 0 OR n_new > 0 AND n_undecided = 0 THEN n_known END AS n_known, n_new, n_undecided, n_unmatched,
    coalesce(complexes, []) AS complexes, coalesce(terms, []) AS terms,
    least(complex_q, term_q) AS best_q
FROM (SELECT DISTINCT bait, condition FROM bait WHERE dataset = dataset_name)
LEFT JOIN (
    SELECT
        bait, condition, count(*) AS n_prey,
        count_if(novelty = 'known')::INTEGER AS n_known, count_if(novelty = 'new')::INTEGER AS n_new,
        count_if(novelty = 'undecided')::INTEGER AS n_undecided, count_if(novelty = 'unmatched')::INTEGER AS n_unmatched
    FROM bait_prey WHERE dataset = dataset_name GROUP BY ALL
) USING (bait, condition)
LEFT JOIN (
    SELECT bait, condition, min(q) AS complex_q, list(
        format('{} ({}/{}{})', short_complex_name(complex_name), shared, full_size, if(q < default_fdr(), '', ', n.s.'))
        ORDER BY p, complex
    )[:3] AS complexes
    FROM (
        FROM baits_complexes(dataset_name, complexes_name := complexes_name)
        QUALIFY bool_or(shared >= 2 AND (q < default_fdr())::INTEGER + (shared >= 3)::INTEGER + (3 * shared >= full_size)::INTEGER >= 2)
            OVER (PARTITION BY bait, condition, complexes, if(is_leading, complex_name, coalesce(named_as, '')))
    )
    WHERE is_leading
    GROUP BY ALL
) USING (bait, condition)
LEFT JOIN (
    SELECT bait, condition, min(q) AS term_q, list(format('{} ({})', term_name, hits) ORDER BY place)[:5] AS terms
    FROM baits_terms(dataset_name) WHERE is_leading GROUP BY ALL
) USING (bait, condition)
ORDER BY bait, condition;

-- `ppidb figure dotplot`: every row of the prey that pass with one of these baits, or with any.
CREATE MACRO dot_plot(dataset_name, bait_names := NULL) AS TABLE
SELECT bait, condition, prey, symbol, outcome, bfdr, spectral_count, fold_change, score
FROM pull_down JOIN (SELECT dataset, protein AS prey, symbol FROM detected_protein) USING (dataset, prey)
WHERE dataset = dataset_name AND coalesce(list_contains(bait_names::VARCHAR[], bait), true)
    AND (bait, prey) NOT IN (SELECT (bait, protein) FROM bait WHERE dataset = dataset_name)
QUALIFY bool_or(outcome = 'passed') OVER (PARTITION BY prey)
ORDER BY bait, condition, prey;

-- `ppidb baits`, for three conditions or more: the pairs of a bait and a prey that pass in just these conditions. Only a bait
-- that was run in all of them can show where a prey is absent, so the others' pairs are counted apart.
CREATE MACRO baits_conditions(dataset_name) AS TABLE
WITH own AS (FROM bait WHERE dataset = dataset_name),
total AS (SELECT count(DISTINCT condition) AS n_conditions FROM own)
SELECT
    conditions,
    count(*) FILTER (is_everywhere) AS n_pairs,
    count(*) FILTER (NOT is_everywhere) AS n_other_pairs,
    coalesce(list(bait || '–' || prey_symbol ORDER BY bait, prey_symbol) FILTER (is_everywhere), []) AS pairs,
    coalesce(list_sort(list(DISTINCT prey_symbol) FILTER (is_everywhere)), []) AS prey
FROM (
    SELECT bait, prey, prey_symbol, list(condition ORDER BY condition) AS conditions FROM bait_prey
    WHERE dataset = dataset_name GROUP BY ALL
)
JOIN (SELECT bait, count(DISTINCT condition) = (FROM total) AS is_everywhere FROM own GROUP BY bait) USING (bait)
WHERE (FROM total) >= 3
GROUP BY conditions
ORDER BY n_pairs DESC, n_other_pairs DESC, conditions;
