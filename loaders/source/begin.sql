-- A source's loader fills this with the cells of each row that it can use.
CREATE OR REPLACE TEMP TABLE parsed (line BIGINT, labels VARCHAR[], numbers VARCHAR[]);
