"""A folder for each feature: its options, its steps, its command and its part of the methods."""
