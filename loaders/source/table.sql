-- Any table. $labels and $numbers list column numbers, and $width is the header's number of columns.
-- A heatmap's PCL file has a row of weights below its header.
INSERT INTO rejection
SELECT line, too_many(c, $width) AS reason FROM body WHERE reason IS NOT NULL
UNION ALL
SELECT line, 'too few columns' FROM body WHERE len(c) < 2
UNION ALL
SELECT line, 'PCL weights' FROM body WHERE c[1] = 'EWEIGHT';

INSERT INTO parsed (line, labels, numbers)
SELECT
    line,
    list_transform(list_select(c, $labels::BIGINT[]), lambda value: tidy(value)),
    list_transform(list_select(c, $numbers::BIGINT[]), lambda value: tidy(value))
FROM body ANTI JOIN rejection USING (line);
