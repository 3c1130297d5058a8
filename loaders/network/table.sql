-- Any table of pairs. $a, $b, $score, $publication, $method, $type and $fdr are column numbers, or
-- NULL. $width is the header's number of columns. $lone allows rows with one name.
CREATE OR REPLACE TEMP MACRO is_list(name) AS regexp_full_match(name, '\S+(, \S+)+');

CREATE OR REPLACE TEMP TABLE picked AS
SELECT
    line,
    CASE
        WHEN len(c) > $width AND trim(array_to_string(c[$width + 1:], '')) <> ''
            THEN 'more cells than the header'
        WHEN NOT $lone THEN too_few(c, greatest($a, $b))
    END AS reason,
    cell(c, $a) AS name_a,
    cell(c, $b) AS name_b,
    cell(c, $score) AS score,
    nullif(cell(c, $publication), '-') AS publication,
    nullif(cell(c, $method), '-') AS method,
    cell(c, $type) AS type,
    cell(c, $fdr) AS fdr
FROM (
    -- A row typed with spaces among rows with tabs.
    SELECT line, CASE WHEN len(c) = 1 AND NOT $lone THEN parts(text, ' +') ELSE c END AS c FROM body
);

SET VARIABLE mark = (SELECT decimal_mark(score) FROM picked);

INSERT INTO parsed BY NAME
SELECT
    line,
    name_a,
    name_b,
    $lone AND name_b IS NULL AS alone,
    CASE WHEN isfinite(value) THEN value END AS score,
    coalesce(reason, CASE
        WHEN contains(name_a || name_b, ', ') AND NOT $lone
            AND (is_list(name_a) OR is_list(name_b)) THEN 'several names in one cell'
        WHEN NOT is_missing(picked.fdr) AND rate IS NULL THEN 'BFDR is not a number'
        WHEN isfinite(value) THEN NULL
        WHEN NOT is_missing(picked.score) THEN 'score is not a number'
    END) AS reason,
    publication_id(publication) AS publication,
    method,
    nullif(regexp_extract(method, 'MI:[0-9]{4}'), '') AS method_id,
    CASE WHEN $roles THEN 'bait' END AS role_a,
    CASE WHEN $roles THEN 'prey' END AS role_b,
    rate AS fdr,
    lower(type) IN ('no', 'false', '0', 'negative') AS negative,
    sif_genetic(type) AS genetic,
    sif_not_protein(type) AS not_protein
FROM (
    SELECT
        *,
        number(score, getvariable('mark'), line) AS value,
        CASE WHEN NOT is_missing(fdr) THEN try_cast(replace(fdr, ',', '.') AS DOUBLE) END AS rate
    FROM picked
) picked;
