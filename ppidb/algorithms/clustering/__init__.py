"""Clustering algorithms: a graph in, clusters out. Nothing here sees a database."""
