-- A row with several names, one of them faulty, is listed here although its other names loaded.
INSERT INTO rejected_row (input, line, reason, text)
SELECT $input, line, reason, text
FROM (SELECT line, min(reason) AS reason FROM rejection GROUP BY line)
JOIN (FROM staged_line WHERE line IN (SELECT line FROM rejection)) USING (line)
ORDER BY line;
