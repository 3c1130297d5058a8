-- Take out of `judged` the annotations that came after the PubMed id $last_kept.
-- An undated row stays, unless it repeats the product and term of a withdrawn one.
CREATE OR REPLACE TEMP TABLE judged AS
WITH withdrawn AS (
    SELECT annotations, line, term AS given_term FROM dated_annotations($all_annotations::VARCHAR[])
    QUALIFY coalesce(pmid, max(pmid) OVER (PARTITION BY product, term)) > $last_kept
)
SELECT product, term, reason FROM judged ANTI JOIN withdrawn USING (annotations, line, given_term);
