"""Results as figures, one figure a file."""
