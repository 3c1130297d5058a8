-- GPAD 1.1 and 2.0, both of 12 columns. Version 2.0 has DB:id in column 1 and NOT in column 2;
-- 1.1 has the database, the id and then the qualifiers. Symbols come from the GPI, as aliases.
INSERT INTO parsed BY NAME
WITH eco(eco, code) AS (VALUES
    (269, 'EXP'), (314, 'IDA'), (353, 'IPI'), (315, 'IMP'), (316, 'IGI'), (270, 'IEP'),
    (6056, 'HTP'), (7005, 'HDA'), (7001, 'HMP'), (7003, 'HGI'), (7007, 'HEP'),
    (318, 'IBA'), (319, 'IBD'), (320, 'IKR'), (321, 'IRD'),
    (250, 'ISS'), (266, 'ISO'), (247, 'ISA'), (255, 'ISM'), (317, 'IGC'), (245, 'RCA'),
    (304, 'TAS'), (303, 'NAS'), (305, 'IC'), (307, 'ND'),
    (7669, 'IEA'), (256, 'IEA'), (265, 'IEA'), (322, 'IEA'), (323, 'IEA'), (363, 'IEA'), (501, 'IEA')
)
SELECT
    line,
    too_few(c, 10) AS reason,
    CASE WHEN contains(c[1], ':') THEN regexp_replace(cell(c, 1), '^[^:]*:', '') ELSE cell(c, 2) END
        AS product,
    has_not(CASE WHEN contains(c[1], ':') THEN c[2] ELSE c[3] END) AS negated,
    cell(c, 4) AS term,
    cell(c, 5) AS reference,
    coalesce(nullif(regexp_extract(c[12], 'go_evidence=([A-Z]+)', 1), ''), code, cell(c, 6))
        AS evidence_code
FROM body LEFT JOIN eco ON eco = try_cast(split_part(cell(c, 6), ':', 2) AS INTEGER);
