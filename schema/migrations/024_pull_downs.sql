COMMENT ON COLUMN input.kind IS
    'ontology, annotations, network, quantities, design, baits, aliases, vocabulary, complexes, clusters, proteins, table or source.';
COMMENT ON COLUMN evidence.fdr IS 'The row''s false discovery rate: SAINT''s, ppidb''s, or whichever the file gives.';

ALTER TABLE screen_row ADD COLUMN intensities DOUBLE[];  -- If ppidb scored intensities: that of each replicate, or 0.
ALTER TABLE screen_row ADD COLUMN control_mean DOUBLE;  -- If ppidb scored it: the controls' mean, at the depth of the bait's samples.
ALTER TABLE screen_row ADD COLUMN p DOUBLE;  -- If ppidb scored it: one-sided, that the bait has more than the controls.

-- One row per (input, position): a sample in a table of quantities.
CREATE TABLE quantity_sample (
    input VARCHAR NOT NULL,
    position INTEGER NOT NULL,  -- From 0.
    sample VARCHAR NOT NULL,  -- As the table calls it.
    measure VARCHAR  -- What the table calls the quantity.
);

-- One row per (input, position): a protein, or a group's leading one, in a table of quantities.
CREATE TABLE quantity_protein (
    input VARCHAR NOT NULL,
    position INTEGER NOT NULL,  -- From 0.
    name VARCHAR NOT NULL,  -- As the table calls it.
    is_flagged BOOLEAN NOT NULL  -- As a contaminant or decoy.
);

-- One row per (input, protein_position, sample_position) that was detected.
CREATE TABLE quantity_cell (
    input VARCHAR NOT NULL,
    protein_position INTEGER NOT NULL,  -- As in quantity_protein.
    sample_position INTEGER NOT NULL,  -- As in quantity_sample.
    amount DOUBLE NOT NULL  -- Spectra, or an intensity.
);

-- One row per (input, line) of a design, or of what a table of quantities says of its own samples.
CREATE TABLE design_row (
    input VARCHAR NOT NULL,
    line BIGINT NOT NULL,
    cells VARCHAR[] NOT NULL  -- As they are written. Which of them is the sample shows only beside the quantities.
);

-- One row per (network) that ppidb scored.
CREATE TABLE scoring (
    network VARCHAR NOT NULL,
    quantities VARCHAR NOT NULL,  -- The input that was scored.
    design VARCHAR,  -- The input that gave the design, if any.
    crapome VARCHAR,  -- The input that gave more controls, if any.
    are_counts BOOLEAN NOT NULL,  -- Or else they are intensities.
    background VARCHAR NOT NULL,  -- What baits were tested against: controls, other baits or crapome.
    excluded VARCHAR[] NOT NULL  -- The samples that the design leaves out, or that are empty.
);

-- One row per (network, sample) of a screen that ppidb scored: how it was read, and whether it worked.
CREATE TABLE scored_sample (
    network VARCHAR NOT NULL,
    sample VARCHAR NOT NULL,  -- As the table of quantities calls it.
    label VARCHAR NOT NULL,  -- Its bait, or its kind of control.
    condition VARCHAR,  -- As the design gives it. The label may hold one too.
    batch VARCHAR,  -- As the design gives it.
    replicate INTEGER NOT NULL,  -- From 1, within a label and condition. Samples that share it are runs of one purification.
    is_control BOOLEAN NOT NULL,  -- It is a negative control.
    controls VARCHAR[],  -- For a bait, the labels of the controls that it was tested against.
    n_controls INTEGER,  -- For a bait, how many purifications those are.
    has_own_controls BOOLEAN,  -- For a bait, whether those are of its own batch and condition.
    n_detected INTEGER NOT NULL,  -- The proteins that it has.
    depth DOUBLE NOT NULL,  -- Its median ratio to the controls, for the proteins that those usually have.
    bait_name VARCHAR,  -- The bait protein in the table; NULL if no name there fits the label or the design's gene.
    bait_amount DOUBLE,  -- That protein's spectra or intensity.
    bait_rank INTEGER,  -- Its place among the sample's proteins, from the most enriched; NULL if it was not detected.
    agreement DOUBLE,  -- The mean correlation of its levels with those of the other replicates.
    problem VARCHAR  -- shallow; no bait; little bait; or resembles or has the bait of, with a label. NULL if nothing seems wrong.
);
