"""Ranking clusters on an analyst's own measurements."""
