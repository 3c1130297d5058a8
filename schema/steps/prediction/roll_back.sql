INSERT INTO earlier_protein (dataset, protein) SELECT DISTINCT $dataset, protein FROM member WHERE product IS NOT NULL;
INSERT INTO earlier_term (dataset, protein, term)
WITH for_all_threads AS MATERIALIZED (FROM earlier)
SELECT $dataset, protein, term FROM for_all_threads;
