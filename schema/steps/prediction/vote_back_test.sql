-- Count the vote on a copy of $run that has the earlier annotations. The copy goes by the empty name,
-- which no user can give, and is removed within the transaction.
INSERT INTO run BY NAME SELECT * REPLACE ('' AS run, '' AS dataset) FROM run WHERE run = $run;
INSERT INTO cluster_member BY NAME SELECT * REPLACE ('' AS run) FROM cluster_member WHERE run = $run;
INSERT INTO interaction BY NAME SELECT * REPLACE ('' AS dataset) FROM interaction WHERE dataset = $dataset;
INSERT INTO protein_negation BY NAME SELECT * REPLACE ('' AS dataset) FROM protein_negation WHERE dataset = $dataset;

INSERT INTO protein_term (dataset, protein, term, direct, informative)
SELECT '', protein, term, false, true FROM earlier_term WHERE dataset = $dataset;

INSERT INTO protein BY NAME
SELECT protein.* REPLACE ('' AS dataset, coalesce(n, 0) AS n_informative)
FROM protein LEFT JOIN (SELECT protein, count(*) AS n FROM protein_term WHERE dataset = '' GROUP BY ALL) USING (protein)
WHERE dataset = $dataset;

INSERT INTO term_frequency BY NAME
SELECT term_frequency.* REPLACE ('' AS dataset, n AS n_proteins)
FROM term_frequency JOIN (SELECT term, count(*) AS n FROM protein_term WHERE dataset = '' GROUP BY ALL) USING (term)
WHERE dataset = $dataset;

INSERT INTO vote_back_test (run, method, protein, term, score)
SELECT $run, method, protein, term, score FROM prediction WHERE run = '' AND method = $method AND NOT known;

DELETE FROM run WHERE run = '';
DELETE FROM cluster_member WHERE run = '';
DELETE FROM interaction WHERE dataset = '';
DELETE FROM protein_negation WHERE dataset = '';
DELETE FROM protein_term WHERE dataset = '';
DELETE FROM protein WHERE dataset = '';
DELETE FROM term_frequency WHERE dataset = '';
