-- Give each product the terms that stand in `judged`, and their ancestors.
CREATE OR REPLACE TEMP TABLE propagated AS
SELECT product, coalesce(ancestor, term) AS term, bool_or(coalesce(ancestor = term, true)) AS direct
FROM (SELECT DISTINCT product, term FROM judged WHERE reason IS NULL) LEFT JOIN lineage USING (term)
GROUP BY product, coalesce(ancestor, term);
