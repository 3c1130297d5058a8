ALTER TABLE run ADD COLUMN nested BOOLEAN DEFAULT false;  -- Its clusters form a hierarchy.
ALTER TABLE cluster ADD COLUMN parent INTEGER;  -- The smallest cluster that holds all its members; NULL at the top, and in a flat run.
ALTER TABLE interaction ADD COLUMN merged_weight DOUBLE;  -- Where networks are merged: its scores, each times its network's weight, combined.
ALTER TABLE complex_protein ADD COLUMN same_as VARCHAR;  -- The complex that stands for this one, which has the same members in the dataset.

COMMENT ON COLUMN run_agreement.nmi IS
    'Normalised mutual information; of the proteins'' homes in a hierarchy, and NULL when flat clusters overlap.';
COMMENT ON COLUMN cluster_retention.retention IS
    'The largest share of its remaining members within one new cluster; in a hierarchy, the highest Jaccard index.';

-- One row per (dataset, network) of a dataset that merges several: how much each counts.
CREATE TABLE network_weight (
    dataset VARCHAR NOT NULL,
    network VARCHAR NOT NULL,
    n_interactions INTEGER NOT NULL,  -- Interactions that it reports.
    confirmed DOUBLE NOT NULL,  -- Share of a protein's interactions in it that another network reports too.
    clustered DOUBLE NOT NULL,  -- Share of a protein's interactions in it that lie in one of its triangles.
    weight DOUBLE NOT NULL  -- The factor on its scores: 1 for the best.
);
