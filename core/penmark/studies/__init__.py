"""Experiments, each of which writes a result file that the Studies page can chart."""
