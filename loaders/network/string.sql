-- STRING's links files: protein1, protein2, any channels, combined_score. Scores are thousandths,
-- and identifiers are TAXON.name.
CREATE OR REPLACE TEMP MACRO string_name(id) AS regexp_replace(id, '^[0-9]+\.', '');
CREATE OR REPLACE TEMP MACRO string_taxon(id) AS try_cast(regexp_extract(id, '^([0-9]+)\.', 1) AS INTEGER);
CREATE OR REPLACE TEMP MACRO thousandths(c, name) AS try_cast(field(c, name) AS DOUBLE) / 1000;

-- The `full` files set apart what was transferred from other organisms, which the `detailed` ones include.
SET VARIABLE channels = list_filter(list_distinct(getvariable('header')), lambda name:
    name NOT IN ('', 'protein1', 'protein2', 'combined_score', 'homology') AND name NOT LIKE '%transferred');

INSERT INTO parsed BY NAME
SELECT
    line,
    string_name(field(c, 'protein1')) AS name_a,
    string_name(field(c, 'protein2')) AS name_b,
    string_taxon(field(c, 'protein1')) AS taxon_a,
    string_taxon(field(c, 'protein2')) AS taxon_b,
    CASE WHEN regexp_full_match(field(c, 'combined_score'), '[0-9]{1,4}([.,]0*)?')
        THEN regexp_extract(field(c, 'combined_score'), '[0-9]+')::INTEGER / 1000 END AS score,
    coalesce(
        too_few(c, len(getvariable('header'))),
        CASE WHEN score IS NULL OR score > 1 THEN 'score is not a whole number up to 1000' END
    ) AS reason,
    CASE WHEN len(getvariable('header')) > 3 THEN map_from_entries(list_filter(
        list_transform(getvariable('channels'), lambda name: {
            'key': CASE name WHEN 'experiments' THEN 'experimental' WHEN 'cooccurence' THEN 'cooccurrence'
                ELSE name END,
            'value': CASE WHEN thousandths(c, name || '_transferred') > 0
                THEN string_combined([thousandths(c, name), thousandths(c, name || '_transferred')])
                ELSE thousandths(c, name) END
        }),
        lambda channel: channel.value > 0
    )) END AS channels
FROM body;
