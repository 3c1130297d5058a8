-- Whether one of `better`, a list of {term, ancestors, carriers}, accounts for the same proteins as a
-- term: it is an ancestor or descendant, or their carriers have a Jaccard index of 0.75 or more.
CREATE MACRO is_redundant(term, ancestors, carriers, better) AS
    better IS NOT NULL AND len(list_filter(better, lambda other:
        list_contains(ancestors, other['term'])
        OR list_contains(other['ancestors'], term)
        -- |A∩B| / |A∪B| ≥ 3/4 is 7 |A∩B| ≥ 3 (|A| + |B|).
        OR 7 * len(list_intersect(carriers, other['carriers'])) >= 3 * (len(carriers) + len(other['carriers']))
    )) > 0;
