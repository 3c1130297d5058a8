"""An analyst's own tables, with a `protein` column to join on."""
