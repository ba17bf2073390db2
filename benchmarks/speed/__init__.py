"""Times every feature through the page, the command line and Python: `python -m benchmarks.speed CORPORA`."""
