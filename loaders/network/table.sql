-- Any table of pairs. The parameters are column numbers, or lists of them; see reading/kinds/networks.py.
-- $width is the header's number of columns. $lone allows rows with one name.
CREATE OR REPLACE TEMP MACRO is_list(name) AS regexp_full_match(name, '\S+(, \S+)+');
-- Cytoscape names an edge A (type) B, and AlphaPulldown A_and_B.
CREATE OR REPLACE TEMP MACRO edge_part(name, i) AS
    nullif(regexp_extract(replace(replace(name, chr(160), ' '), '_and_', ' () '), '^(.+) \(([^()]*)\) (.+)$', i), '');
CREATE OR REPLACE TEMP MACRO is_other_molecule(type) AS regexp_matches(
    type, 'chemical|molecule|drug|compound|metabolite|lipid|[dr]na|phenotype|stimulus|complex|family|^gene$', 'i'
) AND NOT regexp_matches(type, 'protein.?coding', 'i');

CREATE OR REPLACE TEMP VIEW pair_row AS
-- A row typed with spaces among rows with tabs.
SELECT line, CASE WHEN len(c) = 1 AND NOT getvariable('lone') THEN parts(text, ' +') ELSE c END AS c FROM body;

SET VARIABLE lone = $lone OR $edge IS NOT NULL;

CREATE OR REPLACE TEMP TABLE picked AS
SELECT
    line,
    coalesce(too_many(c, $width), CASE WHEN NOT $lone THEN too_few(c, greatest($a, $b)) END) AS reason,
    coalesce(cell(c, $a), edge_part(cell(c, $edge), 1), cell(c, ($names_a::INTEGER[])[1])) AS name_a,
    coalesce(cell(c, $b), edge_part(cell(c, $edge), 3), cell(c, ($names_b::INTEGER[])[1])) AS name_b,
    cell(c, $score) AS score,
    stated(cell(c, $publication)) AS publication,
    stated(cell(c, $method)) AS method,
    cell(c, $fdr) AS fdr,
    -- A screen's one column of organisms is its prey's.
    coalesce(species_taxon(cell(c, $taxon_a)), CASE WHEN $bait IS NULL THEN taxon END) AS taxon_a,
    coalesce(species_taxon(cell(c, $taxon_b)), taxon) AS taxon_b,
    -- Of several columns, one that says "not physical" decides.
    CASE WHEN len($type::INTEGER[]) > 1 THEN list_filter(cells(c, $type), lambda given: edge_kind(given) <> 'physical')[1] END
        AS unusual,
    coalesce(unusual, cell(c, ($type::INTEGER[])[1]), edge_part(cell(c, $edge), 2)) AS type,
    is_yes(cell(c, $negative)) OR unflagged(c, $truth) IS NOT NULL AS negative,
    cell(c, $direct) IS NOT NULL AND NOT is_yes(cell(c, $direct)) AS is_indirect,
    is_flagged(c, $contaminant) AS contaminant,
    len($molecule::INTEGER[]) > 0 AND len(list_filter(cells(c, $molecule), lambda given: is_other_molecule(given))) > 0
        AS other_molecule,
    contains(cell(c, $edge), '_and_') AND len(string_split(cell(c, $edge), '_and_')) > 2 AS is_group
FROM pair_row LEFT JOIN organisms($taxon) ON organism = cell(c, $taxon);

SET VARIABLE mark = (SELECT decimal_mark(score) FROM picked);

INSERT INTO parsed BY NAME
WITH for_all_threads AS MATERIALIZED (FROM picked)
SELECT
    line, name_a, name_b, method, type, negative, contaminant, taxon_a, taxon_b,
    $lone AND name_b IS NULL AS alone,
    CASE WHEN isfinite(value) THEN value END AS score,
    coalesce(reason, CASE
        WHEN is_group THEN 'several names in one cell'
        WHEN contains(name_a || name_b, ', ') AND NOT $lone
            AND (is_list(name_a) OR is_list(name_b)) THEN 'several names in one cell'
        WHEN NOT lacks_number(picked.fdr) AND NOT coalesce(rate BETWEEN 0 AND 1, false)
            THEN 'FDR is not between 0 and 1'
        WHEN isfinite(value) THEN NULL
        WHEN NOT lacks_number(picked.score) THEN 'score is not a number'
    END) AS reason,
    publication_id(publication) AS publication,
    CASE WHEN method IS NOT NULL THEN method_code(method) END AS method_id,
    CASE WHEN $bait IS NOT NULL THEN 'bait' END AS role_a,
    CASE WHEN $bait IS NOT NULL THEN 'prey' END AS role_b,
    rate AS fdr,
    system_kind(method) = 'genetic' OR is_indirect AS genetic,
    system_kind(method) = 'not protein' OR other_molecule AS not_protein
FROM (
    SELECT
        *,
        number(score, getvariable('mark'), line) AS value,
        CASE WHEN NOT lacks_number(fdr) THEN try_cast(trim(replace(fdr, ',', '.'), '<%') AS DOUBLE) END AS stated_rate,
        CASE
            WHEN $is_fdr_log THEN 10 ** -abs(stated_rate)
            WHEN $is_fdr_percent OR ends_with(fdr, '%') THEN stated_rate / 100
            ELSE stated_rate
        END AS rate
    FROM for_all_threads
) picked;

INSERT INTO other_name
WITH named AS (
    SELECT DISTINCT cell(c, own) AS entity, parts(cell(c, other), ';') AS names, other
    FROM pair_row, (
        SELECT $a AS own, unnest($names_a::INTEGER[]) AS other UNION ALL SELECT $b, unnest($names_b::INTEGER[])
    )
)
SELECT entity, alias, len(names) = 1 AND list_contains($symbols::INTEGER[], other)
FROM (SELECT *, unnest(names) AS alias FROM named)
WHERE NOT is_missing(alias) AND upper(alias) <> 'UNKNOWN';
