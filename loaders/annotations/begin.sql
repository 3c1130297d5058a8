-- An annotation loader fills this, with a reason in the rows that it cannot use.
CREATE OR REPLACE TEMP TABLE parsed (
    line BIGINT,
    reason VARCHAR,
    product VARCHAR,
    symbol VARCHAR,
    synonyms VARCHAR,  -- separated by |
    product_type VARCHAR,
    taxon VARCHAR,
    term VARCHAR,
    term_name VARCHAR,
    negated BOOLEAN DEFAULT false,
    evidence_code VARCHAR,
    reference VARCHAR
);

-- NOT alone, NOT|enables, or gene2go's "NOT enables".
CREATE OR REPLACE TEMP MACRO has_not(qualifiers) AS
    coalesce(regexp_matches(qualifiers, '(^|[|" ])NOT($|[|" _])', 'i'), false);
