"""Matching the names in any file to a dataset's proteins."""
