-- Step 1 of a dataset: judge every row of its networks. A row takes the first reason that applies.
-- $networks lists those that give edges first, earliest first; $n_edge_networks says how many.
-- Those in $published give edges only among the others' proteins. Those in $hit_tables are not cut by FDR.

-- Only scores that are comparable throughout a file become weights. BioGRID's are not.
CREATE OR REPLACE TEMP TABLE source_network AS
SELECT
    input AS network,
    list_position($networks::VARCHAR[], input) AS place,
    place <= $n_edge_networks AS gives_edges,
    list_contains($published::VARCHAR[], input) AS is_published,
    format IN ('table', 'saint', 'scored') AND gives_edges AND NOT is_published AS is_plain,
    is_plain AND (has_baits OR is_listed) AS is_screen,
    format IN ('string', 'string-web') AS is_string,
    format <> 'biogrid' AND top IS NOT NULL AS scored,
    coalesce(($network_scores::DOUBLE[])[place], $min_score) AS asked_threshold,
    CASE
        WHEN NOT scored THEN NULL
        WHEN is_string AND asked_threshold > 1 THEN asked_threshold / 1000
        ELSE coalesce(asked_threshold, CASE WHEN format = 'string' THEN default_string_score() / 1000 END)
    END AS threshold,
    top,
    typical,
    has_fdr
FROM input
JOIN (
    SELECT network AS input, max(score) AS top, median(score) FILTER (score > 0) AS typical,
        count(fdr) > 0 AND NOT list_contains($hit_tables::VARCHAR[], network) AS has_fdr,
        count(role_a) > 0 AS has_baits,
        2 * count(*) FILTER (name_a IN (SELECT label FROM bait_label WHERE list_contains($baits::VARCHAR[], input)))
            > count(*) AS is_listed
    FROM evidence
    WHERE list_contains($networks::VARCHAR[], network)
    GROUP BY network
) USING (input);

-- The organism is the networks' commonest among those annotated, else the annotations' own. A file
-- of one organism's annotations may mention a few products of others, which do not count.
CREATE OR REPLACE TEMP TABLE chosen AS
WITH reported AS (
    SELECT organism(taxon) AS taxon, count(*) AS n
    FROM (
        SELECT unnest([taxon_a, taxon_b]) AS taxon FROM evidence
        WHERE network IN (SELECT network FROM source_network WHERE gives_edges)
    )
    WHERE taxon > 0  -- MITAB's negative taxa are not species
    GROUP BY ALL
),
annotated AS (
    SELECT organism(taxon) AS taxon, count(*) AS n FROM product
    WHERE annotations = $annotations AND taxon IS NOT NULL
    GROUP BY ALL
),
main AS (SELECT * FROM annotated QUALIFY n * 100 >= max(n) OVER ())
SELECT CASE WHEN NOT list_contains($keep::VARCHAR[], 'other-species') THEN coalesce(
    organism($taxon::INTEGER),
    (SELECT taxon FROM reported WHERE taxon IN (SELECT taxon FROM main) ORDER BY n DESC, taxon LIMIT 1),
    (SELECT taxon FROM main WHERE EXISTS (FROM reported) OR (SELECT count(*) FROM main) = 1
        ORDER BY n DESC, taxon LIMIT 1),
    (SELECT taxon FROM reported ORDER BY n DESC, taxon LIMIT 1)
) END AS taxon;

SET VARIABLE taxon = (FROM chosen);

-- What a filter may call each method: its name, its id, and those above it in the PSI-MI vocabulary
-- or else its family.
CREATE OR REPLACE TEMP TABLE method_name AS
SELECT method, method_id, [lower(method), lower(method_id)] || coalesce(
    list(meaning) FILTER (meaning IS NOT NULL),
    -- To PSI-MI, two-hybrid is a kind of complementation.
    [lower(method_family(method_id))] || if(method_family(method_id) = 'MI:0018', ['mi:0232', 'mi:0090'], [])
) AS called
FROM (SELECT DISTINCT method, method_id FROM evidence SEMI JOIN source_network USING (network) WHERE method IS NOT NULL)
LEFT JOIN (FROM vocabulary_term WHERE list_contains($vocabularies::VARCHAR[], input))
    ON term = lower(coalesce(method_id, method))
GROUP BY method, method_id;

CREATE OR REPLACE TEMP TABLE unwanted_method AS
SELECT concat(method, method_id) FROM method_name
WHERE list_has_any(called, $exclude_methods::VARCHAR[])
    OR len($methods::VARCHAR[]) > 0 AND NOT list_has_any(called, $methods::VARCHAR[]);

CREATE OR REPLACE TEMP TABLE source_row AS
WITH rescored AS (
    SELECT * REPLACE (
        CASE WHEN is_string AND len($channels::VARCHAR[]) > 0
            THEN string_combined(list_transform($channels::VARCHAR[], lambda name: channels[name]))
            ELSE score END AS score
    )
    FROM evidence JOIN source_network USING (network) LEFT JOIN screen_row USING (network, line)
),
judged AS (
    SELECT
        *,
        -- Several networks share a scale only after each is brought within 0 to 1.
        CASE WHEN scored THEN coalesce(score, typical) ELSE 1 END
            / CASE WHEN scored AND $n_edge_networks > 1 THEN greatest(top, 1) ELSE 1 END AS weight,
        CASE
            WHEN negative AND NOT list_contains($keep::VARCHAR[], 'negative') THEN 'negative'
            WHEN genetic AND NOT list_contains($keep::VARCHAR[], 'genetic') THEN 'genetic'
            WHEN not_protein AND NOT list_contains($keep::VARCHAR[], 'non-protein') THEN 'not protein'
            -- In a screen, one partner may be a pathogen's.
            WHEN if(is_screen,
                organism(taxon_a) <> getvariable('taxon') AND organism(taxon_b) <> getvariable('taxon'),
                organism(taxon_a) <> getvariable('taxon') OR organism(taxon_b) <> getvariable('taxon')
            ) THEN 'other taxon'
            WHEN contaminant OR is_contaminant(name_a) OR is_contaminant(name_b) THEN 'contaminant or decoy'
            WHEN method IS NOT NULL AND concat(method, method_id) IN (FROM unwanted_method) THEN 'method'
        END AS unwanted,
        CASE
            WHEN has_fdr AND fdr > $max_fdr THEN 'BFDR above ' || $max_fdr
            WHEN has_fdr AND fdr IS NULL AND $max_fdr < 1 THEN 'no FDR'
            WHEN threshold IS NOT NULL AND score IS NULL THEN 'no score'
            WHEN score < threshold THEN 'score below ' || threshold
            WHEN scored AND NOT coalesce(weight > 0, false) THEN 'score not positive'
            WHEN spectral_count = 0 THEN 'no spectra'
            WHEN fold_change < 1 AND has_fdr AND $max_fdr < 1 THEN 'more in the controls'
        END AS weak
    FROM rescored
)
SELECT
    network, place, gives_edges, is_published, line, name_a, name_b, score, publication, method, method_id,
    if(is_screen, 'bait', role_a) AS role_a, role_b, weight,
    scored AND score IS NULL AS imputed,
    CASE WHEN name_b IS NOT NULL THEN coalesce(unwanted, weak) END AS reason,
    unwanted IS NULL AND weak IS NOT NULL AS is_weak
FROM judged;

-- To find no hit is a result too. The baits of such a screen are proteins without partners.
INSERT INTO source_row BY NAME
SELECT DISTINCT ON (network, name_a) * REPLACE (NULL AS name_b, NULL AS reason, false AS is_weak)
FROM source_row SEMI JOIN scoring USING (network)
WHERE NOT EXISTS (FROM source_row WHERE reason IS NULL)
ORDER BY network, name_a, line;
