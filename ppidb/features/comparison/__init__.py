"""Runs against known complexes, or against each other."""
