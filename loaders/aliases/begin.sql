-- An alias loader fills this, with a reason in the rows that it cannot use.
CREATE OR REPLACE TEMP TABLE parsed (
    line BIGINT, reason VARCHAR, entity VARCHAR, symbol VARCHAR, aliases VARCHAR[]
);
