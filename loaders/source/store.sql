SET VARIABLE mark = (SELECT decimal_mark(value) FROM (SELECT unnest(numbers) AS value FROM parsed LIMIT 1000000));

INSERT INTO source_line (input, line, labels, numbers)
SELECT $input, line, labels, list_transform(numbers, lambda value: number(value, getvariable('mark'), line))
FROM parsed;

INSERT INTO source_column (input, position, is_number, heading)
SELECT $input, generate_subscripts(headings, 1), is_number, unnest(headings)
FROM (VALUES (false, $label_headings::VARCHAR[]), (true, $number_headings::VARCHAR[])) read(is_number, headings);
