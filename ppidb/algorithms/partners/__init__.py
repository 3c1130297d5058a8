"""Interactions that a network probably lacks."""
