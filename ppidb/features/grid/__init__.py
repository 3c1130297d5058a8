"""Many graphs and algorithms at once, on a dataset or on planted communities."""
