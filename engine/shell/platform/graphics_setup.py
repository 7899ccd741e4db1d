"""Getting ready to import Arcade, and saying why there cannot be a window."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

from engine.core.errors import UserError

_NO_DISPLAY = "there is no display to open a window on; `tumblebox sim` and `screenshot` need none"
_LINUX_SOUND_LIBRARIES = {"openal": "libopenal.so.1", "pulse": "libpulse.so.0"}


def load_arcade(*, visible: bool) -> None:
    """Imports Arcade, with the options that must be set first. A window that is not visible needs no display."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY") and not os.environ.get("ARCADE_HEADLESS"):
        if visible:
            raise UserError(f"{_NO_DISPLAY} (DISPLAY is not set)")
        os.environ["ARCADE_HEADLESS"] = "True"
    import pyglet

    pyglet.options.debug_gl = False
    skip_library_searches()
    import arcade  # noqa: F401


def skip_library_searches() -> None:
    """pyglet runs several programs to look for each library that is missing, which takes a fifth of a second."""
    for decoder in ("ffmpeg_lib", "gstreamer"):  # pyglet is only ever given WAV.
        sys.modules.setdefault(f"pyglet.media.codecs.{decoder}", cast(Any, None))
    for decoder in ("dds", "gdkpixbuf2"):  # It is given no picture file at all.
        sys.modules.setdefault(f"pyglet.image.codecs.{decoder}", cast(Any, None))
    if sys.platform == "linux":
        drivers = []
        for driver, library in _LINUX_SOUND_LIBRARIES.items():
            with suppress(OSError):
                ctypes.CDLL(library)
                drivers.append(driver)
        os.environ.setdefault("ARCADE_SOUND_BACKENDS", ",".join([*drivers, "silent"]))


@contextmanager
def explaining_failure() -> Iterator[None]:
    """Turns a failure to open a window into a UserError that names its cause."""
    try:
        yield
    except ImportError as error:
        raise UserError(f"a system library that the window needs is missing: {error}") from None
    except Exception as error:
        # Which error it is depends on the system and the driver, and their modules cannot all be imported.
        kind = type(error)
        if kind.__name__ == "NoSuchDisplayException":
            raise UserError(f"{_NO_DISPLAY} ({error})") from None
        if kind.__module__.startswith(("pyglet", "arcade")) or "OpenGL" in str(error):
            raise UserError(f"Tumblebox needs OpenGL 3.3 or newer; update the graphics driver ({error})") from None
        raise
