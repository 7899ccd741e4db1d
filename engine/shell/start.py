"""Opening a window, or saying why there cannot be one. Arcade is imported only from here on."""

import ctypes
import gc
import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from engine.core.errors import UserError
from engine.core.level import Level
from engine.core.replay import Replay
from engine.core.session import Session
from engine.core.storage import write_atomically
from engine.packs.library import Library
from engine.shell.play.play_options import Terms

if TYPE_CHECKING:
    from PIL import Image

    from engine.shell.app import App
    from engine.shell.platform.window import Window
    from engine.shell.widgets.screen import Screen

_NO_DISPLAY = "there is no display to open a window on; `tumblebox sim` and `screenshot` need none"


def open_launcher(library: Library, verbose: bool) -> None:
    """Runs the program from the launcher."""
    window = open_window(library, verbose)
    from engine.shell.screens.launcher import Launcher

    _run(window, Launcher)


def open_level(library: Library, level: Level, seed: int | None, bot: bool, verbose: bool) -> None:
    """Runs the program from a level."""
    window = open_window(library, verbose)
    from engine.shell.play.play_screen import Play

    _run(window, lambda app: Play.of_level(app, level, Terms(seed=seed), bot))


def open_replay(library: Library, replay: Replay, verbose: bool) -> None:
    """Runs the program from a replay."""
    window = open_window(library, verbose)
    from engine.shell.screens.replay_screen import Cinema

    _run(window, lambda app: Cinema(app, replay))


def take_screenshot(library: Library, session: Session[Any], path: Path, size: tuple[int, int]) -> None:
    """Draws a session's present moment to a PNG file."""
    window = open_window(library, visible=False)
    from engine.shell.play.play_screen import Play

    window.app.show(Play(window.app, session, Terms(posing=True)), fade=False)
    file = io.BytesIO()
    photograph(window, size).save(file, "PNG")
    window.close()
    write_atomically(path, file.getvalue())


def photograph(window: "Window", size: tuple[int, int]) -> "Image.Image":
    """A frame of the present screen, drawn off screen."""
    from PIL import Image

    target = window.painter.canvas(size)
    window.painter.smooths = True
    window.painter.begin(target, size)
    window.app.draw(window.painter)
    pixels = Image.frombytes("RGBA", size, target.read(viewport=(0, 0, *size), components=4))
    return pixels.convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def open_window(library: Library, verbose: bool = False, visible: bool = True) -> "Window":
    """A window with an App in it. One that is not visible needs no display."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY") and not os.environ.get("ARCADE_HEADLESS"):
        if visible:
            raise UserError(f"{_NO_DISPLAY} (DISPLAY is not set)")
        os.environ["ARCADE_HEADLESS"] = "True"
    try:
        import pyglet

        pyglet.options.debug_gl = False
        _spare_searches()
        import_module("arcade")
        from engine.shell.app import App
        from engine.shell.platform.window import Window

        gc.freeze()  # Otherwise every full collection walks all that was imported, and drops a frame.
        return Window(App(library, verbose), visible)
    except Exception as error:
        # Which error it is depends on the system and the driver, and their modules cannot all be imported.
        kind, module = type(error).__name__, type(error).__module__
        if kind == "NoSuchDisplayException":
            raise UserError(f"{_NO_DISPLAY} ({error})") from None
        if isinstance(error, ImportError):
            raise UserError(f"a system library that the window needs is missing: {error}") from None
        if module.startswith(("pyglet", "arcade")) or "OpenGL" in str(error):
            message = f"Tumblebox needs OpenGL 3.3 or newer; update the graphics driver ({error})"
            raise UserError(message) from None
        raise


def _spare_searches() -> None:
    """pyglet runs several programs to look for each sound library that is missing, which takes a fifth of a second."""
    for decoder in ("ffmpeg_lib", "gstreamer"):  # Every sound is a WAV file.
        sys.modules.setdefault(f"pyglet.media.codecs.{decoder}", cast(Any, None))
    if sys.platform == "linux":
        drivers = []
        for driver, library in (("openal", "libopenal.so.1"), ("pulse", "libpulse.so.0")):
            with suppress(OSError):
                ctypes.CDLL(library)
                drivers.append(driver)
        os.environ.setdefault("ARCADE_SOUND_BACKENDS", ",".join([*drivers, "silent"]))


def _run(window: "Window", first: Callable[["App"], "Screen"]) -> None:
    import arcade

    from engine.packs.watching import Watcher

    app = window.app
    app.watcher = Watcher(app.library)
    try:
        app.show(first(app), fade=False)
        arcade.run()
    finally:
        app.close()
        app.watcher.stop()
