"""Files and graphs for other tools."""
