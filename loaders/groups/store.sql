CREATE OR REPLACE TEMP TABLE judged AS
SELECT
    * REPLACE (coalesce(
        reason,
        CASE WHEN member IS NULL THEN 'no members' WHEN group_id IS NULL THEN 'in no group' END,
        name_fault(member)
    ) AS reason)
FROM (
    SELECT
        * EXCLUDE (members),
        unnest(CASE WHEN list_count(members) > 0 THEN list_distinct(members) ELSE [NULL] END) AS member
    FROM parsed
);

INSERT INTO rejection SELECT line, reason FROM judged WHERE reason IS NOT NULL;

INSERT INTO group_member (input, group_id, group_name, member, taxon)
SELECT $input, group_id, coalesce(min(group_name), group_id), member, min(taxon)
FROM judged
WHERE reason IS NULL
GROUP BY group_id, member;
