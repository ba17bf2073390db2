"""The parts of the Style change page."""
