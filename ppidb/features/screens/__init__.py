"""What each bait of a pull-down screen caught."""
