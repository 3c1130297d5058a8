-- One member a row, as in CYC2008. $member and $group are column numbers; a plain list has no $group.
-- With $listed, a row is a whole group. Clustering programs label noise -1, and WGCNA grey.
INSERT INTO parsed BY NAME
SELECT
    line,
    CASE WHEN $group IS NULL THEN 'list' ELSE cell(c, $group) END AS group_id,
    CASE
        WHEN is_flagged(c, $contaminant) THEN 'contaminant or decoy'
        WHEN is_missing(group_id)
            OR regexp_full_match(group_id, '-1|#.*!|(me)?gr[ae]y|me0|un(assigned|clustered)|noise', 'i')
            THEN 'in no group'
    END AS reason,
    CASE WHEN $listed THEN parts(cell(c, $member), '[;, ]') ELSE [cell(c, $member)] END AS members
FROM body;
