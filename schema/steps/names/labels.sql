-- What helps to read baits' labels. label_name holds the labels and their words, and `resolved` how
-- every name matches by itself.
CREATE OR REPLACE TEMP TABLE label_fit AS
SELECT
    name,
    identity,
    coalesce(gene.symbol, product) AS gene,
    matched_by <> 'unmatched' AS is_matched,
    matched_by <> 'alias' AS is_own_name,
    product IS NOT NULL AND (is_official(name, matched_by) OR upper(name) = upper(resolved.symbol)) IS TRUE
        AS is_official,
    matched_by <> 'symbol' OR name = matched_name AS is_exact,
    map_contains(species_taxa(), lower(name)) AS is_species,
    (is_species AND is_other_species(name, getvariable('host'))) IS TRUE AS is_other_species
FROM resolved
SEMI JOIN label_name USING (name)
LEFT JOIN (SELECT product, min(name) AS symbol FROM product_name WHERE tier = 2 GROUP BY product) gene USING (product);

CREATE OR REPLACE TEMP TABLE official_prey AS
SELECT network, avg(is_official(name, matched_by)::INTEGER) >= 0.5
FROM (SELECT DISTINCT network, is_screen, prey AS name FROM screen_line) JOIN resolved USING (name)
WHERE product IS NOT NULL OR NOT is_screen
GROUP BY network;

-- A word may be a prey's name, its symbol, or the P85B of its P85B_HUMAN.
CREATE OR REPLACE TEMP TABLE spelt_prey AS
SELECT DISTINCT name, identity, upper(unnest([
    name, symbol, CASE WHEN NOT is_other_species(species_suffix(name), getvariable('host'))
        THEN regexp_extract(name, '([A-Z0-9]+)_[A-Z0-9]+$', 1) END
])) AS spelling
FROM resolved SEMI JOIN screen_line ON name = prey AND is_screen;

CREATE OR REPLACE TEMP TABLE prey_spelling AS
SELECT spelling, min(name) FROM spelt_prey
WHERE spelling IN (SELECT upper(name) FROM label_name)
GROUP BY spelling
HAVING count(DISTINCT identity) = 1;

-- A bait is usually among its own prey.
CREATE OR REPLACE TEMP TABLE own_catch AS
WITH word AS (
    SELECT DISTINCT spelt_prey.name AS prey, label_fit.name AS word
    FROM label_fit JOIN spelt_prey ON spelling = upper(label_fit.name)
    UNION
    SELECT spelt_prey.name, label_fit.name FROM label_fit JOIN spelt_prey USING (identity)
)
SELECT DISTINCT label, word FROM screen_line JOIN word USING (prey)
WHERE reason IS NULL AND contains(label, word);
