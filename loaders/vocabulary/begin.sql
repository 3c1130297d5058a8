-- A vocabulary's loader fills this.
CREATE OR REPLACE TEMP TABLE meant (term VARCHAR, meaning VARCHAR);
