-- Loaders of complexes, clusters and protein lists fill this, with a reason in the rows that they
-- cannot use.
CREATE OR REPLACE TEMP TABLE parsed (
    line BIGINT, reason VARCHAR, group_id VARCHAR, group_name VARCHAR, members VARCHAR[], taxon INTEGER
);
