"""The DuckDB file: opening it, its schema, its catalog of objects and the ORM."""
