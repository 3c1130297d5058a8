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

-- A GO evidence code. An ECO id that is not listed here stays as it is, for a vocabulary to explain.
CREATE OR REPLACE TEMP MACRO evidence_code_of(value) AS CASE
    WHEN is_missing(value) THEN NULL
    WHEN value NOT ILIKE 'ECO%' THEN upper(regexp_extract(value, '^\w*'))
    ELSE coalesce(MAP {
        269: 'EXP', 5543: 'EXP', 314: 'IDA', 353: 'IPI', 315: 'IMP', 316: 'IGI', 270: 'IEP',
        6056: 'HTP', 7005: 'HDA', 7001: 'HMP', 7003: 'HGI', 7007: 'HEP',
        318: 'IBA', 319: 'IBD', 320: 'IKR', 321: 'IRD',
        250: 'ISS', 266: 'ISO', 247: 'ISA', 31: 'ISA', 5556: 'ISA', 255: 'ISM', 317: 'IGC', 354: 'IGC',
        245: 'RCA', 304: 'TAS', 303: 'NAS', 5547: 'NAS', 305: 'IC', 307: 'ND',
        7669: 'IEA', 249: 'IEA', 256: 'IEA', 265: 'IEA', 322: 'IEA', 323: 'IEA', 363: 'IEA', 364: 'IEA',
        366: 'IEA', 501: 'IEA', 7322: 'IEA'
    }[try_cast(value[5:11] AS INTEGER)], 'ECO:' || value[5:11])
END;
