"""How often predictions are right."""
