-- Steps 1 to 3 of a dataset without a network: each gene of its annotations is a protein, called by its
-- symbol unless another has the same.
CREATE OR REPLACE TEMP TABLE named AS
SELECT
    product, symbol, 'product ' || product AS identity,
    if(count(*) OVER (PARTITION BY coalesce(symbol, product)) = 1, coalesce(symbol, product), product) AS protein
FROM (
    SELECT gene AS product, any_value(symbol ORDER BY product <> gene, symbol) AS symbol
    FROM dataset_products($dataset, $annotations, (FROM chosen))
    GROUP BY gene
);

CREATE OR REPLACE TEMP TABLE kept_protein AS SELECT protein FROM named;

CREATE OR REPLACE TEMP VIEW position AS
SELECT protein, 0 AS degree, row_number() OVER (ORDER BY protein) AS component FROM kept_protein;
