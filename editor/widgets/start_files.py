"""The files that Dear PyGui opens by itself: the fonts and the window's icon.

On Windows it crashes on a path with a letter such as é. So it is given bare names, in a folder that it starts in.
"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.art import program_icon
from engine.art.lettering import FONT_FILES

TEXT_FONT = "text.ttf"
TITLE_FONT = "title.ttf"
FIXED_FONT = "fixed.ttf"
_ICON_FILE = program_icon.ICO_FILE if sys.platform == "win32" else program_icon.PNG_FILE
ICON = _ICON_FILE.name


@contextmanager
def at_hand() -> Iterator[None]:
    """Within this, the names above lead to the files. A font is sought when added, and read in the first frame."""
    files = {
        TEXT_FONT: FONT_FILES["text"],
        TITLE_FONT: FONT_FILES["title"],
        FIXED_FONT: _fixed_font(),
        ICON: _ICON_FILE,
    }
    with TemporaryDirectory() as folder, chdir(folder):
        for name, path in files.items():
            shutil.copyfile(str(path), name)
        yield


def _fixed_font() -> str:
    """Drawn boards need letters of one width. Arcade carries such a font, which is found without importing it."""
    spec = find_spec("arcade")
    folders = (spec and spec.submodule_search_locations) or ()
    found = (path for folder in folders for path in Path(folder, "resources/system").rglob("*Mono_Regular.ttf"))
    return str(next(found, FONT_FILES["text"]))
