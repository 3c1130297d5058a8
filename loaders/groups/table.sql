-- One member a row, as in CYC2008. $member and $group are column numbers; a plain list has no $group.
INSERT INTO parsed BY NAME
SELECT
    line,
    CASE WHEN $group IS NULL THEN 'list' ELSE cell(c, $group) END AS group_id,
    CASE WHEN is_missing(group_id) THEN 'in no group' END AS reason,
    [cell(c, $member)] AS members
FROM body;
