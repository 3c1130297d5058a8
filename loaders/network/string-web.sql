-- The table that STRING's web site exports. Nodes are symbols, and scores run from 0 to 1.
CREATE OR REPLACE TEMP MACRO share(c, name) AS try_cast(replace(field(c, name), ',', '.') AS DOUBLE);

CREATE OR REPLACE TEMP VIEW exported AS
SELECT
    *,
    coalesce(field(c, 'node1_string_id'), field(c, 'node1_external_id')) AS id_a,
    coalesce(field(c, 'node2_string_id'), field(c, 'node2_external_id')) AS id_b
FROM body;

INSERT INTO parsed BY NAME
SELECT
    line,
    field(c, 'node1') AS name_a,
    field(c, 'node2') AS name_b,
    taxon_in(id_a) AS taxon_a,
    taxon_in(id_b) AS taxon_b,
    share(c, 'combined_score') AS score,
    coalesce(
        too_few(c, list_position(getvariable('header'), 'combined_score')),
        CASE WHEN NOT coalesce(score BETWEEN 0 AND 1, false) THEN 'score is not between 0 and 1' END
    ) AS reason,
    map_from_entries(list_filter(map_entries(MAP {
        'neighborhood': share(c, 'neighborhood_on_chromosome'),
        'fusion': share(c, 'gene_fusion'),
        'cooccurrence': share(c, 'phylogenetic_cooccurrence'),
        'coexpression': share(c, 'coexpression'),
        'experimental': share(c, 'experimentally_determined_interaction'),
        'database': share(c, 'database_annotated'),
        'textmining': share(c, 'automated_textmining')
    }), lambda channel: channel.value > 0)) AS channels
FROM exported;

INSERT INTO other_name
SELECT field(c, 'node1'), id_a, false FROM exported
UNION
SELECT field(c, 'node2'), id_b, false FROM exported;
