CREATE OR REPLACE TEMP MACRO is_id(value) AS
    regexp_full_match(value, '([A-Z-]+[:_-][0-9]+|[A-Za-z]*[0-9]{3,}|[0-9]+)(\.[0-9]+)?');

-- GMT: two cells that name a set, then its members. The second is filler when it is missing, an
-- address or the same for most sets. Reactome has the name first, and the id second.
CREATE OR REPLACE TEMP VIEW gene_set_row AS
WITH given AS (
    SELECT
        line,
        cell(c, 1) AS head,
        CASE WHEN NOT is_missing(cell(c, 2)) AND NOT regexp_matches(cell(c, 2), '^>? ?https?://|^(no )?desc(ription)?$', 'i')
            AND count(*) OVER (PARTITION BY cell(c, 2)) <= greatest(1, count(*) OVER () / 2)
            THEN cell(c, 2) END AS about,
        -- Enrichr may give each member a weight.
        list_transform(c[3:], lambda name: regexp_replace(tidy(name), ',[0-9]+\.[0-9]+$', '')) AS members
    FROM body
),
told AS (
    SELECT
        *,
        is_id(about) AND count(*) OVER (PARTITION BY about) = 1
            AND 2 * count(*) FILTER (is_id(head)) OVER () < count(*) OVER () AS is_id_second
    FROM given
)
SELECT
    line, head, about, members,
    if(is_id_second, about, head) AS id,
    if(is_id_second, head, coalesce(about, head)) AS name
FROM told;
