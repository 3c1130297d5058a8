-- Count each complex's members in the background, whose names are in `linked`. Complexes of another
-- organism than those matched to the dataset do not count.
INSERT INTO detected_complex (dataset, complexes, complex, n_detected)
WITH own AS (FROM complex_protein WHERE dataset = $dataset AND complexes = $complexes),
member AS (SELECT group_id AS complex, member AS name, coalesce(organism(taxon), 0) AS taxon FROM group_member WHERE input = $complexes)
SELECT $dataset, $complexes, complex, count(*)
FROM (
    SELECT complex, protein FROM member JOIN linked USING (name)
    WHERE taxon IN (SELECT taxon FROM member SEMI JOIN own USING (complex))
    UNION
    SELECT complex, protein FROM own
)
SEMI JOIN (FROM bait_background WHERE dataset = $dataset) USING (protein)
GROUP BY complex;
