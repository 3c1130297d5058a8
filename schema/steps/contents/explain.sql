-- Say in words how the name in `linked` matched in $dataset.
CREATE OR REPLACE TEMP TABLE explained AS
SELECT $dataset AS dataset, name, protein, product, matched_by, CASE
    WHEN matched_by = 'ambiguous'
        THEN 'it fits several products equally well: ' || array_to_string(candidates, ', ')
    WHEN matched_by = 'alias'
        THEN 'an alias table or the network gives it the name ' || matched_name || ', which ' || gene || ' has'
    WHEN matched_by = 'synonym' THEN matched_name || ' is a synonym of ' || gene
    WHEN product IS NOT NULL THEN matched_name || ' is the ' || matched_by || ' of ' || gene
    WHEN (SELECT annotations FROM dataset WHERE dataset = $dataset) IS NULL THEN 'the dataset has no annotations'
    ELSE 'it is no annotated product''s identifier, symbol, synonym or alias'
END || CASE WHEN protein IS NULL THEN '; it is not in this dataset' ELSE '' END AS explanation
FROM (SELECT *, if(regexp_full_match(product, '[0-9]+'), 'the gene with the id ', '') || product AS gene FROM linked);
