CREATE MACRO default_per_protein() AS 5;

-- The lowest score that is listed; and the same for proteins that are asked about, or unknown.
CREATE MACRO default_min_score() AS 0.3;
CREATE MACRO default_lenient_score() AS 0.1;

-- An aspect, which may be given by its letter.
CREATE MACRO full_aspect_name(given) AS CASE
    WHEN upper(given) IN ('P', 'BP', 'BIOLOGICAL_PROCESS') THEN 'biological_process'
    WHEN upper(given) IN ('F', 'MF', 'MOLECULAR_FUNCTION') THEN 'molecular_function'
    WHEN upper(given) IN ('C', 'CC', 'CELLULAR_COMPONENT') THEN 'cellular_component'
    ELSE given
END;

-- `predict`, with every default filled in.
CREATE MACRO rated_terms(run_name, method_name, min_score, per_protein, proteins, aspect_name, only_unknown) AS TABLE
SELECT
    protein, symbol, term, term_name, found.aspect, score, share_right, degree, partners, publications,
    cluster, cluster_carriers, matched, sources, share_low, share_high, n_tested, share_by_chance,
    CASE WHEN share_right IS NOT NULL THEN period END AS period,
    CASE WHEN share_right IS NULL THEN CASE
        WHEN NOT matched THEN 'the name matches no gene product, so its terms may be known already'
        ELSE coalesce(obstacle, 'the back-test has too few predictions of this kind')
    END END AS why_no_rate,
    share_low > share_by_chance AS beats_chance
FROM supported_terms(run_name, method_name, min_score, per_protein, proteins, aspect_name, only_unknown) found
CROSS JOIN back_test_basis(run_name, method_name)
LEFT JOIN (
    SELECT *, true AS is_matched
    FROM rates_for(run_name, method_name, min_score, per_protein, aspect_name, only_unknown)
) rate
    ON matched = is_matched AND rate.known = found.known AND rate.aspect = found.aspect
        AND score >= score_from AND score < score_below;

-- `ppidb predict`: each protein's best new terms. The arguments are the command's options, with its
-- defaults; `proteins` is a list of the dataset's own names. A learned method has rows once it has
-- been fitted. `score` ranks. share_right is how often the back-test's rows of that kind were
-- confirmed within `period`: of n_tested, with a 95% interval from share_low to share_high. beats_chance says that
-- the whole interval lies above share_by_chance.
CREATE MACRO predict(
    run_name, method_name := NULL, min_score := NULL, per_protein := NULL, proteins := NULL,
    aspect_name := NULL, only_unknown := false
) AS TABLE
FROM rated_terms(
    run_name,
    coalesce(method_name, default_method()),
    coalesce(min_score, CASE
        WHEN only_unknown OR proteins IS NOT NULL THEN default_lenient_score() ELSE default_min_score()
    END)::DOUBLE,
    coalesce(per_protein, default_per_protein()),
    proteins,
    full_aspect_name(aspect_name::VARCHAR),
    only_unknown
)
ORDER BY matched DESC, score DESC, protein, term;
