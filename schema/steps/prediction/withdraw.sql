-- Make `propagated` again, without the rows of $annotations that came after the PubMed id $last_kept.
-- An undated row stays, unless it repeats the product and term of a withdrawn one.
CREATE OR REPLACE TEMP TABLE propagated AS
WITH withdrawn AS (
    SELECT line, product, term AS given_term FROM dated_annotations($annotations)
    QUALIFY coalesce(pmid, max(pmid) OVER (PARTITION BY product, term)) > $last_kept
)
SELECT DISTINCT product, coalesce(ancestor, term) AS term
FROM (SELECT DISTINCT product, term FROM judged ANTI JOIN withdrawn USING (line, product, given_term) WHERE reason IS NULL)
LEFT JOIN lineage USING (term);
