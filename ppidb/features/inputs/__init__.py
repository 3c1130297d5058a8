"""Files and data in memory, loaded once under a name."""
