"""SQL that defines the tables, macros and views."""
