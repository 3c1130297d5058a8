"""SQL that fills the tables."""
