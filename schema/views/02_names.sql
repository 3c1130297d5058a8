-- What is known about identifiers, organisms and methods, for loaders and matching alike.

-- Stops a loader with a message for the user.
CREATE MACRO refuse(message) AS error('ppidb refuses: ' || message);

-- A UniProt accession without its isoform or chain. Other names, such as YZZ001W-A, stay whole.
CREATE MACRO without_isoform(name) AS regexp_replace(
    name,
    '^([OPQ][0-9][A-Z0-9]{3}[0-9]|[A-NR-Z][0-9](?:[A-Z][A-Z0-9]{2}[0-9]){1,2})-(?:[0-9]+|PRO_[0-9]+)$',
    '\1',
    'i'
);

-- The identifier inside sp|P12345|NAME_HUMAN, UniProtKB:P12345-2, 9606.ENSP01 or ENSG01.5;
-- or in 7157.0, which is how pandas writes an Entrez id.
CREATE MACRO bare_name(name) AS without_isoform(regexp_replace(
    regexp_replace(
        regexp_replace(name, '^>?(?:sp|tr)\|([^|]+)(?:\|.*)?$', '\1', 'i'),
        '^(?:[0-9]{3,}\.|[A-Za-z]+:)([A-Za-z].*)$',
        '\1'
    ),
    '^(?:(ENS[A-Z]*[0-9]+|[NXY][MP]_[0-9]+)\.[0-9]+|([0-9]+)\.0)$',
    '\1\2',
    'i'
));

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
