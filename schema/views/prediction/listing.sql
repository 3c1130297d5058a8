CREATE MACRO default_method() AS 'calibrated';
CREATE MACRO default_per_protein() AS 5;

-- The lowest score that is listed; and the same for proteins that are asked about, or unknown.
CREATE MACRO default_min_score() AS 0.3;
CREATE MACRO default_lenient_score() AS 0.1;

-- The proteins of a run's dataset whose function is unknown: they have no informative term, or
-- none in the aspect that is given.
CREATE MACRO unknown_proteins(run_name, aspect_name := NULL) AS TABLE
WITH own AS (SELECT dataset FROM run WHERE run = run_name)
SELECT protein FROM protein SEMI JOIN own USING (dataset)
EXCEPT
SELECT protein
FROM (FROM protein_term SEMI JOIN own USING (dataset) WHERE informative)
JOIN term_frequency USING (dataset, term)
WHERE aspect = coalesce(aspect_name, aspect);

-- `ppidb predict`: the best of each protein's shortlist. The arguments are the command's options,
-- with its defaults; `proteins` is a list of the dataset's own names. Once the run has been
-- evaluated, share_right is how often such scores proved right for hidden proteins.
CREATE MACRO predict(
    run_name, method_name := NULL, min_score := NULL, per_protein := NULL, proteins := NULL,
    aspect_name := NULL, only_unknown := false
) AS TABLE
SELECT
    protein, symbol, term, term_name, aspect, score, share_right, degree, partners, publications,
    cluster, cluster_carriers, matched
FROM shortlist(run_name, coalesce(method_name, default_method()), coalesce(min_score, CASE
    WHEN only_unknown OR proteins IS NOT NULL THEN default_lenient_score() ELSE default_min_score()
END)::DOUBLE)
LEFT JOIN (
    SELECT score_from, share_right FROM calibration
    WHERE run = run_name AND method = coalesce(method_name, default_method()) AND test = 'folds' AND split = 'all'
) ON score_from = score_band(score)
WHERE coalesce(list_contains(proteins::VARCHAR[], protein), true)
    AND aspect = coalesce(aspect_name, aspect)
    AND (NOT only_unknown OR protein IN (FROM unknown_proteins(run_name, aspect_name := aspect_name)))
QUALIFY row_number() OVER (PARTITION BY protein ORDER BY score DESC, term)
    <= coalesce(per_protein, default_per_protein())
ORDER BY matched DESC, score DESC, protein, term;
