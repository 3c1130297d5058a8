"""Graphs as arrays. Nothing here sees a database."""
