"""The DuckDB file: opening it, its schema, the catalog of steps and the ORM."""
