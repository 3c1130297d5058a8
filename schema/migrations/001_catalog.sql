-- Tables have no foreign keys, because DuckDB cannot delete children and parent in one
-- transaction, and large ones have no primary key, which would multiply their size. A row
-- belongs to the input, dataset or run that its columns name, and is dropped with it.

CREATE SCHEMA IF NOT EXISTS omics;

-- One row per (version): the file's format.
CREATE TABLE ppidb_format (
    version INTEGER NOT NULL,  -- Number of the last migration applied.
    views_checksum VARCHAR NOT NULL  -- Checksum of the view and macro definitions.
);

-- One row per (kind, name): everything that the file holds.
CREATE TABLE catalog (
    kind VARCHAR NOT NULL,  -- input, dataset or run.
    name VARCHAR NOT NULL,  -- Its name.
    fingerprint VARCHAR NOT NULL,  -- Checksum of its sources and options.
    ppidb_version VARCHAR NOT NULL,  -- The release that made it.
    created_at TIMESTAMP NOT NULL,  -- When it was made, in UTC.
    position BIGINT NOT NULL  -- Highest for whatever was last made or asked for again.
);

-- One row per (kind, name, source_kind, source): what each object was made from.
CREATE TABLE dependency (
    kind VARCHAR NOT NULL,  -- Kind of the dependent object.
    name VARCHAR NOT NULL,  -- Its name.
    source_kind VARCHAR NOT NULL,  -- Kind of the object it was made from.
    source VARCHAR NOT NULL  -- That object's name.
);
