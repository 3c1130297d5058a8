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
    method_code(method) AS method_id,
    lower(field(c, 'experimental_system_type')) = 'genetic' AS genetic,
    system_kind(method) = 'not protein' AS not_protein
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
