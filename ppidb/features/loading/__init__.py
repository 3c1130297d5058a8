"""The command `load`, for every kind of input."""
