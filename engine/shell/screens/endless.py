"""The endless mode: a climb through generated stages, each harder than the last, on three tries."""

from functools import partial

from engine.core.game import GameEntry
from engine.core.words import tr
from engine.shell.app import App
from engine.shell.play.generated_levels import endless_level, stage_id
from engine.shell.play.starting import endless_options, play_saved_game
from engine.shell.screens.making_screen import MakingScreen


def climb_on(app: App, game: GameEntry) -> None:
    """Opens the stage that the player has reached, where they left it."""
    climb = app.profile.climb(game.name)
    if left := app.saves.latest(app.saves.held(game.name, stage_id(game.name, climb.stage)), app.library.games):
        app.show(play_saved_game(app, *left))
        return
    tries = tr("{count} tries left", one="{count} try left", count=climb.tries)
    best = tr("Your best: stage {stage}", stage=climb.best) if climb.best else ""
    screen = MakingScreen(
        app,
        game,
        endless_level(app.catalog, game, climb),
        title=tr("Stage {stage}", stage=climb.stage),
        note=" · ".join(filter(None, [tries, best])),
        then=lambda level: app.go.to_level(level, endless_options(app, game, stage=climb.stage)),
        back=partial(app.go.to_launcher, focus=f"endless {game.name}"),
    )
    app.show(screen)
