-- Complex Portal. The expanded list unpacks subcomplexes and omits chemicals and RNA. A member is
-- P32797(0), with its stoichiometry, or a set of alternatives, [A,B](1), all of which are kept.
INSERT INTO parsed BY NAME
SELECT
    line,
    coalesce(
        too_few(c, list_position(getvariable('header'), 'expanded_participant_list')),
        CASE WHEN regexp_matches(field(c, 'evidence_code'), 'ECO:0007653|ECO:0008004')
            THEN 'predicted complex' END
    ) AS reason,
    field(c, 'complex_ac') AS group_id,
    field(c, 'recommended_name') AS group_name,
    parts(regexp_replace(field(c, 'expanded_participant_list'), '\([0-9]+\)|[\[\]]', '', 'g'), '[|,]')
        AS members,
    taxon_in(field(c, 'taxonomy_identifier')) AS taxon
FROM body;
