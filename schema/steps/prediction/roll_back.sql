INSERT INTO earlier_protein (dataset, protein) SELECT DISTINCT $dataset, protein FROM member WHERE product IS NOT NULL;
INSERT INTO earlier_term (dataset, protein, term) SELECT $dataset, protein, term FROM earlier;
