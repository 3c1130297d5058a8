-- `ppidb predict --partners`: the candidate interactions, or those of some `proteins`, the best first. `rank` is among all
-- of them. Shared partners are listed from those with the fewest partners of their own, which say most.
CREATE MACRO predict_partners(dataset_name, run_name := NULL, proteins := NULL) AS TABLE
WITH listed AS MATERIALIZED (
    SELECT *, protein_a AS protein, protein_b AS partner
    FROM (SELECT *, row_number() OVER (ORDER BY score DESC, protein_a, protein_b) AS rank FROM candidate_interaction WHERE dataset = dataset_name)
    WHERE proteins IS NULL OR list_has_any(proteins::VARCHAR[], [protein_a, protein_b])
),
named AS MATERIALIZED (
    SELECT protein, symbol, degree, accession FROM (FROM protein WHERE dataset = dataset_name) JOIN protein_accessions(dataset_name) USING (protein)
)
SELECT
    rank, protein_a, protein_b, a.symbol AS symbol_a, b.symbol AS symbol_b, a.accession AS accession_a, b.accession AS accession_b,
    score, n_shared, a.degree AS degree_a, b.degree AS degree_b, coalesce(shared_partners, []) AS shared_partners, as_a.symbol AS like_a, as_b.symbol AS like_b, cluster, cluster_name
FROM listed
LEFT JOIN (
    SELECT protein, partner, list(symbol ORDER BY shared_degree, symbol) AS shared_partners
    FROM partners_in_common(dataset_name, 'listed') JOIN (SELECT protein AS shared, symbol FROM named) USING (shared)
    GROUP BY protein, partner
) USING (protein, partner)
LEFT JOIN shared_clusters(run_name, 'listed') USING (protein, partner)
JOIN named a ON a.protein = protein_a
JOIN named b ON b.protein = protein_b
LEFT JOIN named as_a ON as_a.protein = listed.like_a
LEFT JOIN named as_b ON as_b.protein = listed.like_b
ORDER BY rank;
