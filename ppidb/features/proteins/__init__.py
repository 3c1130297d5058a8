"""What is known of one protein, and how two connect."""
