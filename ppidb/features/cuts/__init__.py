"""Dunn's criteria along a run's order of removals."""
