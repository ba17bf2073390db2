"""The parts of the Verification page."""
