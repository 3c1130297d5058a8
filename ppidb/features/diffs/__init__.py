"""What changed between two datasets, or two conditions of a screen."""
