"""Each protein's likely functions."""
