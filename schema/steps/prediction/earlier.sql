-- The terms that `judged` gives the proteins in `member`, among those that $dataset can predict.
CREATE OR REPLACE TEMP TABLE earlier AS
WITH informative AS (SELECT term FROM term_frequency WHERE dataset = $dataset AND informative),
implied AS (
    SELECT term, ancestor FROM lineage WHERE ancestor IN (FROM informative) AND ancestor <> term
    UNION ALL
    SELECT term, term FROM informative
)
SELECT DISTINCT protein, ancestor AS term
FROM (SELECT DISTINCT product, term FROM judged WHERE reason IS NULL) JOIN implied USING (term) JOIN member USING (product);
