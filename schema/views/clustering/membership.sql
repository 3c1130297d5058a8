-- One row per (run, cluster, protein): cluster_member with its dataset, to go from a protein to its
-- clusters in every run.
CREATE VIEW protein_membership AS
SELECT dataset, protein, run, cluster FROM cluster_member JOIN run USING (run);
