-- Names are stored bare, as they are looked up.
INSERT INTO alias (input, entity, alias, is_symbol)
SELECT $input, bare_name(entity), bare_name(alias), bool_or(is_symbol)
FROM (SELECT DISTINCT * FROM other_name WHERE entity IS NOT NULL AND alias IS NOT NULL)
WHERE name_fault(alias) IS NULL
GROUP BY ALL;
