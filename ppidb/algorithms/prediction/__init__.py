"""Function prediction and its evaluation."""
