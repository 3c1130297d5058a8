-- What a table of baits and prey says beside its pairs. The parameters are column numbers, or lists of
-- them; see reading/kinds/screens.py. SAINT writes a pair's replicates in one cell, as 3|0|2.
CREATE OR REPLACE TEMP TABLE measured AS
SELECT
    line,
    stated(cell(c, $gene)) AS gene,
    condition_in(c, $condition) AS condition,
    stated(cell(c, $taxon_a)) AS organism,
    cell(c, $mean_count) AS mean_count,
    cell(c, coalesce($fold_change, $log2_fold_change)) AS fold,
    -- Of several columns an empty one is a zero, unless all are.
    CASE WHEN list_count(cells(c, $counts)) > 0 THEN list_transform(
        flatten(list_transform(cells(c, $counts), lambda given: regexp_split_to_array(coalesce(given, '0'), '[|;]'))),
        lambda given: try_cast(replace(given, ',', '.') AS DOUBLE)
    ) END AS counts
FROM body SEMI JOIN (FROM judged WHERE reason IS NULL) USING (line);

SET VARIABLE mark = (SELECT coalesce(decimal_mark(mean_count), decimal_mark(fold), '.') FROM measured);

INSERT INTO screen_row (network, line, gene, condition, organism, spectral_count, replicates, fold_change)
SELECT
    $input, line, CASE WHEN name_fault(gene) IS NULL THEN gene END, condition, organism,
    list_filter([mean, list_avg(counts)], lambda n: isfinite(n))[1],
    -- Fractions and larger numbers are intensities.
    CASE WHEN list_bool_and(list_transform(counts, lambda n: (n BETWEEN 0 AND 1e5 AND n = floor(n)) IS TRUE))
        THEN counts::INTEGER[] END,
    CASE WHEN NOT isnan(ratio) THEN if($fold_change IS NULL, 2 ** ratio, ratio) END
FROM (
    SELECT
        *,
        number(mean_count, getvariable('mark'), line) AS mean,
        number(fold, getvariable('mark'), line) AS ratio
    FROM measured
);
