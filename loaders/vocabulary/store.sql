INSERT INTO vocabulary_term (input, term, meaning)
SELECT DISTINCT $input, term, meaning FROM meant WHERE term IS NOT NULL AND meaning IS NOT NULL;
