-- Databases differ in which strain stands for these organisms.
CREATE MACRO organism(taxon) AS CASE
    WHEN taxon = 4932 THEN 559292
    WHEN taxon = 284812 THEN 4896
    WHEN taxon IN (511145, 316407) THEN 83333
    ELSE taxon
END;

-- Databases describe one experiment at different depths of the PSI-MI vocabulary: BioGRID's
-- "affinity chromatography" is IntAct's "tandem affinity purification". This gives the broad kind.
CREATE MACRO method_family(method_id) AS CASE
    WHEN method_id IN (
        'MI:0397', 'MI:0398', 'MI:0399', 'MI:0726', 'MI:0727', 'MI:0728', 'MI:1112', 'MI:1113',
        'MI:1356', 'MI:2215', 'MI:2277'
    ) THEN 'MI:0018'
    WHEN method_id IN ('MI:0006', 'MI:0007', 'MI:0019', 'MI:0096', 'MI:0400', 'MI:0676')
        THEN 'MI:0004'
    WHEN method_id IN ('MI:0111', 'MI:0112', 'MI:0809') THEN 'MI:0090'
    WHEN method_id = 'MI:1314' THEN 'MI:1313'
    ELSE method_id
END;

-- The score from which STRING's links count, unless another is asked for: its "high confidence".
CREATE MACRO default_string_score() AS 700;
