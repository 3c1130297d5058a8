-- Make each label in `reading` resolve as its gene does, or to a foreign protein that matches nothing.
-- A label that is some other gene's official name gives way to its protein's name.
CREATE OR REPLACE TEMP TABLE bait_reading AS
SELECT
    reading.*,
    coalesce(node, gene) AS called,
    coalesce(meant.identity, 'name ' || called) AS identity,
    if(is_official(label, own.matched_by) AND own.identity <> coalesce(meant.identity, ''), called, label) AS name,
    meant.product, meant.candidates, meant.matched_by, meant.matched_name, meant.distance, meant.symbol
FROM reading
JOIN resolved own ON own.name = label
LEFT JOIN resolved meant ON meant.name = CASE WHEN node IS NULL THEN gene END;

UPDATE source_row SET name_a = name
FROM bait_reading JOIN screen_line USING (label)
WHERE name <> label AND (source_row.network, source_row.line) = (screen_line.network, screen_line.line);

-- A foreign bait is also foreign as a prey.
CREATE OR REPLACE TEMP TABLE reread AS
SELECT DISTINCT ON (name) * FROM (
    FROM bait_reading WHERE node IS NOT NULL OR gene <> label
    UNION ALL
    SELECT * REPLACE (node AS name) FROM bait_reading WHERE organism IS NOT NULL
)
ORDER BY name, label;

DELETE FROM resolved WHERE name IN (SELECT name FROM reread WHERE name <> called OR node IS NOT NULL);

ALTER TABLE resolved ADD COLUMN called VARCHAR;

INSERT INTO resolved BY NAME
SELECT
    name, called, identity, product, candidates, matched_name, distance, symbol,
    if(product IS NULL, coalesce(matched_by, 'unmatched'), 'bait label') AS matched_by
FROM reread ANTI JOIN resolved USING (name);
