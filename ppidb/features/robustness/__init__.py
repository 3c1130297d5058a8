"""How clusters hold when the network changes."""
