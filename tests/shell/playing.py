"""Using the App as a player does. No window is needed until something is drawn."""

from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.app import App
from engine.shell.play.starting import play_level
from engine.shell.screens.navigator import ScreenNavigator
from tests.content import case, write

ROW = case(
    "brood", grid="....", birds=[{"kind": "plain", "at": [0, 0]}], eggs=[{"kind": "simple", "at": [0, 3]}], max_moves=2
)
STEP = "fly 0 east 1"
REST = "fly 0 east 2"
"""With STEP, it wins ROW."""


def new_app(library=None, **options):
    return App(library or Library(GAMES), navigator=ScreenNavigator, **options)


def at_the_launcher():
    """An App whose player has seen how Brood is played."""
    app = new_app()
    app.profile.first_sight("guide brood:basics")
    app.go.to_launcher()
    return app


def pass_time(app, seconds=3, *, frame=0.25):
    for _ in range(round(seconds / frame)):
        app.update(frame)


def move(app, *moves):
    for text in moves:
        app.screen.playback.move(text)
        pass_time(app)


def play(app, ref, *moves):
    screen = play_level(app, app.catalog.level(ref))
    app.show(screen)
    move(app, *moves)
    return screen


def showing(app):
    return type(app.screen).__name__


def buttons(app):
    """Those of the open card, or else of the screen."""
    menu = getattr(app.screen, "card", None) or app.screen
    return {button.id: button for button in menu.buttons}


def choose(app, *ids):
    """Chooses buttons in turn, and waits for any level that is made."""
    for button_id in ids:
        buttons(app)[button_id].choose()
        while showing(app) == "MakingScreen":
            app.update(0.02)


def saved(app, game="brood"):
    """The moves of each level's saved run."""
    return {run.level.id: list(run.moves) for slot in app.saves.used(game) if (run := app.saves.load(slot, GAMES))}


def change(app, folder, files):
    """Saves files of content, as a designer does while the game runs."""
    write(folder, files)
    app.reload({str(folder / name) for name in files})
