"""Score pull-downs against their controls, from spectral counts or intensities."""
