-- Keep the $most best of the pairs in `proposed`, and each protein's $each best.
INSERT INTO candidate_interaction (dataset, protein_a, protein_b, score, n_shared, like_a, like_b)
WITH node AS MATERIALIZED (SELECT protein, row_number() OVER (ORDER BY protein) - 1 AS i FROM protein WHERE dataset = $dataset),
ranked AS MATERIALIZED (SELECT *, row_number() OVER (ORDER BY score DESC, a, b) AS rank FROM proposed),
best AS (SELECT unnest(min(rank, $each)) AS rank FROM (SELECT unnest([a, b]) AS i, rank FROM ranked) GROUP BY i)
SELECT $dataset, first.protein, second.protein, round(score, 4), n_shared, as_a.protein, as_b.protein
FROM (FROM ranked WHERE rank <= $most OR rank IN (FROM best))
JOIN node first ON first.i = a
JOIN node second ON second.i = b
LEFT JOIN node as_a ON as_a.i = like_a
LEFT JOIN node as_b ON as_b.i = like_b
ORDER BY rank;
