-- SAINTexpress's list.txt. Its rows are unfiltered: a dataset cuts them by BFDR.
CREATE OR REPLACE TEMP MACRO probability(c, name) AS try_cast(replace(field(c, name), ',', '.') AS DOUBLE);

INSERT INTO parsed BY NAME
SELECT
    line,
    field(c, 'bait') AS name_a,
    field(c, 'prey') AS name_b,
    'bait' AS role_a,
    'prey' AS role_b,
    coalesce(probability(c, 'saintscore'), probability(c, 'avgp')) AS score,
    probability(c, 'bfdr') AS fdr,
    coalesce(
        too_few(c, list_position(getvariable('header'), 'bfdr')),
        CASE WHEN NOT coalesce(score BETWEEN 0 AND 1 AND fdr BETWEEN 0 AND 1, false)
            THEN 'score or BFDR is not between 0 and 1' END
    ) AS reason
FROM body;

INSERT INTO other_name SELECT DISTINCT field(c, 'prey'), field(c, 'preygene'), true FROM body;
