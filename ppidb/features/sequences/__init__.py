"""Protein sequences: matching them to a dataset, and searching for their homologues."""
