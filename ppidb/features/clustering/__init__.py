"""Runs: clusters that are computed, imported or carried over."""
