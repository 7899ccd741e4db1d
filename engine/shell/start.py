"""Starting the program in a window. What needs Arcade is imported only once it is known that there can be one."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from engine.core.level import Level
from engine.core.long_lived import keep_collections_short, long_lived
from engine.core.session import Session
from engine.languages.assembling import offered_code
from engine.packs.library import Library
from engine.shell.platform.graphics_setup import explaining_failure, load_arcade
from engine.shell.platform.mac import before_quitting
from engine.shell.play_options import PlayOptions

if TYPE_CHECKING:
    from PIL import Image

    from engine.core.replay import Replay
    from engine.shell.app import App
    from engine.shell.platform.window import Window


def open_launcher(library: Library, *, verbose: bool) -> None:
    """Runs the program from the launcher."""
    with _running(library, verbose=verbose) as app:
        app.go.to_launcher()


def open_level(
    library: Library, level: Level, options: PlayOptions, *, verbose: bool, language: str | None = None
) -> None:
    """Runs the program from a level. A language holds for this run, in place of the player's own."""
    with _running(library, verbose=verbose, language=language) as app:
        app.go.to_level(level, options)


def open_replay(library: Library, replay: "Replay", *, verbose: bool) -> None:
    """Runs the program from a replay."""
    with _running(library, verbose=verbose) as app:
        from engine.shell.screens.replay_screen import ReplayScreen

        app.show(ReplayScreen(app, replay))


def screenshot_png(library: Library, session: Session[Any], size: tuple[int, int], *, language: str = "en") -> bytes:
    """A session's present moment, as a PNG file's bytes."""
    app, window = open_app(library, verbose=False, visible=False, language=language)
    from engine.shell.play.play_screen import Play

    app.show(Play(app, session, PlayOptions(posing=True)))
    file = io.BytesIO()
    photograph(window, size).save(file, "PNG")
    window.close()
    return file.getvalue()


def photograph(window: "Window", size: tuple[int, int]) -> "Image.Image":
    """A frame of the present screen, drawn off screen."""
    from engine.shell.render.photographs import photograph_on

    return photograph_on(window.painter.canvas(size), window.painter, window.app.draw)


def open_window(library: Library, *, verbose: bool = False, visible: bool = True) -> "Window":
    """A window with an App in it, which shows no screen yet."""
    _, window = open_app(library, verbose=verbose, visible=visible)
    return window


def open_app(library: Library, *, verbose: bool, visible: bool, language: str | None = None) -> tuple["App", "Window"]:
    """An App in a window, which shows no screen yet."""
    code = None if language is None else offered_code(library.catalog, language)
    with explaining_failure():
        with long_lived():  # Otherwise every full collection walks all that was imported, and drops a frame.
            load_arcade(visible=visible)
            from engine.shell.app import App
            from engine.shell.platform.window import Window
            from engine.shell.screens.navigator import ScreenNavigator

        app = App(library, navigator=ScreenNavigator, verbose=verbose, language=code)
        return app, Window(app, visible=visible)


@contextmanager
def _running(library: Library, *, verbose: bool, language: str | None = None) -> Iterator["App"]:
    """Gives an App to show its first screen, and then runs it until its window closes."""
    app, window = open_app(library, verbose=verbose, visible=True, language=language)
    import arcade

    from engine.packs.watching import Watcher

    with ExitStack() as ending:
        app.watcher = Watcher(library)
        ending.callback(app.watcher.stop)
        ending.callback(app.close)
        if sys.platform == "darwin":
            before_quitting(ending.close)
        yield app
        if not window.headless:
            window.follow_the_display()
        keep_collections_short()
        arcade.run()
