UPDATE parsed SET reason = coalesce(
    name_fault(entity),
    CASE WHEN symbol IS NOT NULL THEN name_fault(symbol) END,
    CASE WHEN len(aliases) = 2 THEN name_fault(aliases[2]) END
)
WHERE reason IS NULL;

INSERT INTO rejection SELECT line, reason FROM parsed WHERE reason IS NOT NULL;

INSERT INTO other_name
SELECT entity, symbol AS alias, true AS is_symbol FROM parsed WHERE reason IS NULL
UNION ALL
SELECT entity, unnest(aliases), false FROM parsed WHERE reason IS NULL;
