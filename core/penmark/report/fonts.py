"""The fonts that come with Penmark's dependencies, so that a report needs none from the system."""

from importlib.metadata import distribution
from pathlib import Path

# Located, not imported: importing this package would change Matplotlib's settings for the whole process.
JAPANESE_FONT = Path(str(distribution("matplotlib-fontja").locate_file("matplotlib_fontja/fonts/ipaexg.ttf")))
FONT_FOLDERS = (
    JAPANESE_FONT.parent,
    Path(str(distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf"))),
)
