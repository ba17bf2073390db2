"""Calibration and the measures of a method's honesty."""
