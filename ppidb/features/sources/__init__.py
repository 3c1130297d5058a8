"""Further evidence for prediction: other networks, gene sets and numeric tables."""
