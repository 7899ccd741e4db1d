"""What a form can reach beyond its own definition."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from editor.widgets.late_pictures import LatePictures
from engine.packs.names import Key


@dataclass(frozen=True, kw_only=True)
class FormAids:
    """A form with none, such as a row of a table, has plain lists in place of galleries."""

    late: LatePictures
    import_file: Callable[[str, Callable[[str], object]], object]
    listen_to: Callable[[Key | str], object]
    """Plays a sound or music, or the file `pack:path`. Asked again for the music that is playing, it stops."""
    suggestion: Callable[[str], Any]
    """The value that playtesting finds for one of the level's keys, or None if it is no such key."""
