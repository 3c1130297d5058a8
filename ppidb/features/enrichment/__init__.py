"""What each cluster does: its tests, their settings and permutations."""
