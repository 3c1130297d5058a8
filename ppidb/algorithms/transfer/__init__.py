"""Give an organism the terms and the interactions of its homologues in others."""
