-- The fold of each protein of a dataset. It follows from the seed and the protein's name alone, so
-- neither other proteins nor annotations move it. With no folds, each protein has one of its own.
CREATE MACRO protein_folds(dataset_name, n_folds, fold_seed, dealt_in_turn := false) AS TABLE
SELECT protein, 1 + CASE
    WHEN n_folds = 0 THEN turn
    WHEN dealt_in_turn THEN turn % n_folds
    ELSE ('0x' || left(digest, 15))::BIGINT % n_folds
END AS fold
FROM (
    SELECT protein, md5(fold_seed || ' ' || protein) AS digest, row_number() OVER (ORDER BY digest) - 1 AS turn
    FROM protein
    WHERE dataset = dataset_name
);
