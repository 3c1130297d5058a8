-- The terms in `propagated` of the proteins in `member`, among those that $dataset can predict.
CREATE OR REPLACE TEMP TABLE earlier AS
SELECT DISTINCT protein, term
FROM member JOIN propagated USING (product)
SEMI JOIN (FROM term_frequency WHERE dataset = $dataset AND informative) USING (term);
