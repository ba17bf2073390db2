"""The parts of the Evidence page, and the link from the analysis pages to the open case."""
