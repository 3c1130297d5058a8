CREATE OR REPLACE TEMP MACRO is_id(value) AS
    regexp_full_match(value, '([A-Z-]+[:_-][0-9]+|[A-Za-z]*[0-9]{3,}|[0-9]+)(\.[0-9]+)?');

-- GMT: two cells that name a set, then its members. The second is filler when it is missing, an
-- address or the same for most sets. Reactome has the name first, and the id second.
CREATE OR REPLACE TEMP VIEW gene_set_cells AS
-- R fills up the shorter sets with NA.
SELECT line, if(
    (SELECT min(len(c)) = max(len(c)) FROM body), string_split(regexp_replace(text, '(\t"?NA"?)+$', ''), chr(9)), c
) AS c
FROM body;

-- Enrichr may give each member a weight.
CREATE OR REPLACE TEMP TABLE gene_set_member AS
SELECT line, if(contains(name, ','), regexp_replace(name, ',[0-9]+\.[0-9]+$', ''), name) AS member
FROM (SELECT line, tidy(given) AS name FROM (SELECT line, unnest(c[3:]) AS given FROM gene_set_cells));

CREATE OR REPLACE TEMP TABLE gene_set_head AS
WITH given AS (
    SELECT
        line,
        head,
        CASE WHEN NOT is_missing(second) AND NOT regexp_matches(second, '^>? ?https?://|^(no )?desc(ription)?$', 'i')
            AND count(*) OVER (PARTITION BY second) <= greatest(1, count(*) OVER () / 2)
            THEN second END AS about
    FROM (SELECT line, tidy(split_part(text, chr(9), 1)) AS head, tidy(split_part(text, chr(9), 2)) AS second FROM body)
)
SELECT
    *,
    is_id(about) AND count(*) OVER (PARTITION BY about) = 1
        AND 2 * count(*) FILTER (is_id(head)) OVER () < count(*) OVER () AS is_id_second,
    if(is_id_second, about, head) AS stated_id
FROM given;

-- Different sets under one name are numbered, unless they are one GO term.
CREATE OR REPLACE TEMP TABLE gene_set_row AS
WITH repeated AS (
    SELECT line, dense_rank() OVER (PARTITION BY stated_id ORDER BY list_sort(list_distinct(list(member)))) AS place
    FROM (FROM gene_set_head QUALIFY count(*) OVER (PARTITION BY stated_id) > 1) LEFT JOIN gene_set_member USING (line)
    GROUP BY line, stated_id
)
SELECT
    line, head, about,
    if(regexp_matches(concat(head, ' ', about), 'GO:[0-9]{7}'), 1, coalesce(place, 1)) AS copy_number,
    if(copy_number = 1, '', ' (' || copy_number || ')') AS suffix,
    stated_id || suffix AS id,
    if(is_id_second, head, coalesce(about, head)) || suffix AS name
FROM gene_set_head LEFT JOIN repeated USING (line);
