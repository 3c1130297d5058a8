"""ppidb."""
