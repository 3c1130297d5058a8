"""Interactions that are probably missing."""
