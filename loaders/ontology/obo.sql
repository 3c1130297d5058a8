-- OBO 1.0 to 1.4: a header, then stanzas of `tag: value {modifiers} ! comment`. Only [Term] stanzas
-- count. $prefix keeps one ontology's terms from a file that imports others.

CREATE OR REPLACE TEMP MACRO obo_text(value) AS regexp_replace(
    regexp_replace(
        trim(regexp_replace(
            regexp_extract(value, '^(?:[^\\!"]|\\.|"(?:[^"\\]|\\.)*"|")*'),
            '\s\{[^=]*=.*\}\s*$',
            ''
        )),
        '\\[Wnt]', ' ', 'g'
    ),
    '\\(.)', '\1', 'g'
);

CREATE OR REPLACE TEMP TABLE tag AS
WITH wanted AS (
    SELECT line, trim(split_part(text, ':', 1)) AS tag, text
    FROM staged_line
    WHERE regexp_matches(
        text,
        '^ *(\[|(id|name|(default-)?namespace|is_a|relationship|alt_id|is_obsolete|replaced_by) *:)'
    )
)
SELECT
    line,
    tag,
    trim(replace(substr(text, strpos(text, ':') + 1), chr(9), ' ')) AS value,
    max(CASE WHEN starts_with(tag, '[') THEN line END) OVER (ORDER BY line ROWS UNBOUNDED PRECEDING)
        AS stanza
FROM wanted;

CREATE OR REPLACE TEMP MACRO first_word(value) AS regexp_extract(value, '^[^\s!{]+');

CREATE OR REPLACE TEMP TABLE stanza AS
SELECT
    stanza,
    nullif(first_word(min(value) FILTER (tag = 'id')), '') AS term,
    min(value) FILTER (tag = 'name') AS name,
    first_word(min(value) FILTER (tag = 'namespace')) AS aspect,
    bool_or(tag = 'is_obsolete' AND lower(value) LIKE 'true%') AS obsolete
FROM tag
GROUP BY stanza
HAVING bool_or(tag LIKE '[Term]%');

INSERT INTO rejection SELECT stanza, 'term without an id' FROM stanza WHERE term IS NULL;

INSERT INTO parsed
SELECT
    stanza,
    term,
    CASE WHEN regexp_matches(name, '[\\!{]') THEN obo_text(name) ELSE name END,
    coalesce(aspect, (SELECT first_word(min(value)) FROM tag WHERE tag = 'default-namespace')),
    obsolete
FROM stanza
WHERE starts_with(term, $prefix);

INSERT INTO link
SELECT
    line,
    term,
    CASE WHEN tag <> 'relationship' THEN tag ELSE CASE first_word(value)
        WHEN 'BFO:0000050' THEN 'part_of'
        WHEN 'BFO:0000051' THEN 'has_part'
        WHEN 'RO:0002211' THEN 'regulates'
        WHEN 'RO:0002212' THEN 'negatively_regulates'
        WHEN 'RO:0002213' THEN 'positively_regulates'
        ELSE first_word(value)
    END END,
    first_word(CASE WHEN tag = 'relationship' THEN regexp_replace(value, '^\S+\s*', '') ELSE value END)
FROM tag JOIN stanza USING (stanza)
WHERE tag IN ('is_a', 'relationship', 'alt_id', 'replaced_by') AND starts_with(term, $prefix);
