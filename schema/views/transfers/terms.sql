-- One row per (dataset, protein, term) that `transfer` scores at 0.01 or more, for every gene of the FASTA file. No term
-- scores above one of its ancestors.
--   protein: As the network names it; or else as the FASTA file does.
--   product: The gene, as the FASTA file names it. Join datasets on this.
--   score: From 0 to 1, by the protein's homologues and its partners. It only ranks.
--   homology_score: By its homologues alone. From 0.3 the protein has the term in protein_term, and so in all tests.
--   share_right: The share of like rows that experiments confirm, in a reference that was treated as unknown. Nobody has tested many of the others.
--   share_at_best: That share in the reference where it is highest, which is mostly the best studied.
--   n_tested: How many such rows share_right is from.
--   tested_on: The reference that they are from: the one with the lowest share.
--   why_no_rate: Why there is no such share.
--   rank: For the few terms that are listed, from 1 for the protein's most telling. NULL for the others.
--   homologues: For a listed term, up to three homologues that have it, with their references.
--   partners: For a listed term, up to three partners that raise its score.
CREATE VIEW transferred_term AS
SELECT
    dataset, coalesce(protein, product) AS protein, term, coalesce(symbol, protein, product) AS symbol, product, term_name, aspect,
    score, homology_score, share_right, share_at_best, n_tested, tested_on,
    CASE
        WHEN share_right IS NOT NULL THEN NULL
        WHEN stratum IS NULL THEN 'it rests on partners alone, which no reference can test'
        ELSE coalesce(transfer.why_no_rate, 'the references have too few such rows')
    END AS why_no_rate,
    rank, homologues, partners
FROM transfer_score
JOIN transfer USING (dataset)
JOIN (SELECT dataset, ontology, annotations FROM dataset) USING (dataset)
JOIN (SELECT ontology, term, term_name, aspect FROM term) USING (ontology, term)
JOIN (SELECT annotations, product, symbol FROM product) USING (annotations, product)
LEFT JOIN (SELECT dataset, product, protein FROM protein) USING (dataset, product)
LEFT JOIN transfer_rate USING (dataset, stratum)
LEFT JOIN transfer_listing USING (dataset, product, term);

-- The exported table `transferred`.
CREATE MACRO export_transferred(dataset_name) AS TABLE
SELECT
    protein, symbol, rank, term, term_name, aspect, score, share_right, share_at_best, why_no_rate, homologues, partners,
    homology_score, n_tested, tested_on, product
FROM transferred_term WHERE dataset = dataset_name AND rank IS NOT NULL
ORDER BY rank, score DESC, protein;

-- The references from which a dataset's terms were transferred.
CREATE MACRO transfer_references(dataset_name) AS TABLE
SELECT
    reference, closeness, weight, n_with_homologue, (SELECT count(*) FROM sequence WHERE input = sequences) AS n_genes, n_studied,
    proteome, sequences
FROM transfer_reference WHERE input IN (SELECT annotations FROM dataset WHERE dataset = dataset_name)
ORDER BY closeness DESC, reference;
