"""Where the writer changes."""
