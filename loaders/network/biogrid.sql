-- BioGRID tab2 and tab3. Interactors go by their Entrez ids, and A is the bait.
-- A spreadsheet may have given ids a decimal point or thousands separators.
CREATE OR REPLACE TEMP MACRO digits(value) AS regexp_replace(value, '[.,]0$|[.,\pZ]', '', 'g');
CREATE OR REPLACE TEMP MACRO interactor(c, side) AS coalesce(
    digits(field(c, 'entrez_gene_interactor_' || side)),
    'biogrid:' || digits(field(c, 'biogrid_id_interactor_' || side))
);
CREATE OR REPLACE TEMP MACRO biogrid_taxon(c, side) AS try_cast(digits(coalesce(
    field(c, 'organism_id_interactor_' || side), field(c, 'organism_interactor_' || side)
)) AS INTEGER);

INSERT INTO parsed BY NAME
SELECT
    line,
    coalesce(
        too_few(c, list_position(getvariable('header'), 'throughput')),
        CASE WHEN lower(coalesce(field(c, 'experimental_system_type'), '')) NOT IN ('physical', 'genetic')
            THEN 'type is neither physical nor genetic' END,
        CASE WHEN biogrid_taxon(c, 'a') IS NULL OR biogrid_taxon(c, 'b') IS NULL
            THEN 'organism is not a number' END
    ) AS reason,
    interactor(c, 'a') AS name_a,
    interactor(c, 'b') AS name_b,
    'bait' AS role_a,
    'prey' AS role_b,
    biogrid_taxon(c, 'a') AS taxon_a,
    biogrid_taxon(c, 'b') AS taxon_b,
    try_cast(replace(field(c, 'score'), ',', '.') AS DOUBLE) AS score,
    publication_id(coalesce(field(c, 'publication_source'), field(c, 'pubmed_id'))) AS publication,
    field(c, 'experimental_system') AS method,
    CASE lower(method)
        WHEN 'two-hybrid' THEN 'MI:0018'
        WHEN 'affinity capture-ms' THEN 'MI:0004'
        WHEN 'affinity capture-western' THEN 'MI:0004'
        WHEN 'affinity capture-luminescence' THEN 'MI:0004'
        WHEN 'co-purification' THEN 'MI:0004'
        WHEN 'reconstituted complex' THEN 'MI:0096'
        WHEN 'co-fractionation' THEN 'MI:0401'
        WHEN 'biochemical activity' THEN 'MI:0415'
        WHEN 'co-crystal structure' THEN 'MI:0114'
        WHEN 'co-localization' THEN 'MI:0428'
        WHEN 'cross-linking-ms (xl-ms)' THEN 'MI:0030'
        WHEN 'far western' THEN 'MI:0047'
        WHEN 'fret' THEN 'MI:0055'
        WHEN 'pca' THEN 'MI:0090'
        WHEN 'proximity label-ms' THEN 'MI:1313'
    END AS method_id,
    lower(field(c, 'experimental_system_type')) = 'genetic' AS genetic,
    lower(method) IN ('affinity capture-rna', 'protein-rna') AS not_protein
FROM body;

INSERT INTO other_name
WITH side AS (
    SELECT DISTINCT unnest([
        [interactor(c, 'a'), field(c, 'official_symbol_interactor_a'),
            field(c, 'systematic_name_interactor_a'), field(c, 'swiss_prot_accessions_interactor_a')],
        [interactor(c, 'b'), field(c, 'official_symbol_interactor_b'),
            field(c, 'systematic_name_interactor_b'), field(c, 'swiss_prot_accessions_interactor_b')]
    ]) AS names
    FROM body
)
SELECT names[1], names[2], true FROM side
UNION ALL
SELECT names[1], unnest(parts(concat_ws('|', names[3], names[4]), '\|')), false FROM side;
