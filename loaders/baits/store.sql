UPDATE parsed SET reason = coalesce(name_fault(label), CASE WHEN gene IS NOT NULL THEN name_fault(gene) END)
WHERE reason IS NULL;

INSERT INTO rejection SELECT line, reason FROM parsed WHERE reason IS NOT NULL;

INSERT INTO bait_label (input, label, gene, condition, organism)
SELECT DISTINCT $input, label, gene, condition, organism FROM parsed WHERE reason IS NULL;

SELECT refuse('It gives ' || label || ' several meanings. Keep one row for each label.')
FROM bait_label WHERE input = $input GROUP BY label HAVING count(*) > 1;
