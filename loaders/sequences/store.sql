INSERT INTO rejection SELECT line, reason FROM parsed WHERE reason IS NOT NULL;
DELETE FROM parsed WHERE reason IS NOT NULL;

SELECT refuse(
    'Lines ' || min(line) || ' and ' || max(line) || ' give different sequences the name ' || identifier
    || '. A header''s first word must be its own.'
)
FROM parsed GROUP BY identifier HAVING count(DISTINCT residues) > 1 ORDER BY min(line) LIMIT 1;

-- Records that share a gene's name are of one gene, as are those that share a family.
UPDATE parsed SET family = shared FROM (SELECT gene AS own, min(family) AS shared FROM parsed GROUP BY gene) WHERE gene = own;

-- A gene has its longest sequence, and the name of its reviewed entry if it has one.
CREATE OR REPLACE TEMP TABLE staged_gene AS
SELECT
    family,
    first(gene ORDER BY starts_with(identifier, 'tr|'), -length(residues), identifier) AS name,
    min(symbol) AS symbol,
    min(taxon) AS taxon,
    first(residues ORDER BY -length(residues), identifier) AS residues,
    list_distinct(flatten(list(names || [gene]))) AS names
FROM parsed GROUP BY family;

INSERT INTO sequence (input, position, name, symbol, taxon, length, residues)
SELECT $input, row_number() OVER (ORDER BY name) - 1, name, symbol, taxon, length(residues), residues
FROM staged_gene ORDER BY name;

INSERT INTO other_name
SELECT name, symbol, true FROM staged_gene
UNION ALL
SELECT name, alias, false FROM (SELECT name, unnest(names) AS alias FROM staged_gene) WHERE alias <> name;
