"""New puzzle: an endless supply from the generator, made between frames so that the window never freezes."""

import secrets
from collections.abc import Generator
from dataclasses import replace
from functools import partial
from math import sin

from engine.art.palette import DANGER, GOOD, MUTED
from engine.core.errors import UserError
from engine.core.jobs import FRAME_SHARE
from engine.core.level import Level
from engine.games.brood.generator.puzzle_maker import Progress, generate
from engine.games.brood.generator.requests import GAME, recipes, request_for
from engine.games.brood.rules.solver import finish
from engine.shell.app import App
from engine.shell.play.play_options import Terms
from engine.shell.play.play_screen import Play
from engine.shell.render.layout import HEIGHT, WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import gauge, text
from engine.shell.screens.level_menu import level_menu
from engine.shell.widgets.cards import Card
from schemas import brood

_PUZZLES_TO_A_RECIPE = 2
_TRIES = 700
"""Some kinds go badly together. After this many tries, others are drawn."""


def start(app: App, solved: int = 0) -> None:
    """Makes a puzzle and plays it. They grow harder as more are solved."""
    try:
        app.show(Laying(app, solved))
    except UserError as error:
        app.notices.tell(str(error), DANGER)


class Laying(Card):
    """Shows the generator's progress."""

    dimming = 0.0

    def __init__(self, app: App, solved: int) -> None:
        super().__init__(app.audio, "Laying a new puzzle", Rect.around(WIDTH / 2, HEIGHT / 2, 520, 380), self._cancel)
        self.app, self.solved = app, solved
        choices = recipes(app.catalog)
        self.recipe = choices[min(len(choices) - 1, solved // _PUZZLES_TO_A_RECIPE)]
        self.base = request_for(app.catalog, self.recipe, 0).base
        self.progress = Progress(0, 0)
        self.work = self._lay()
        self.add_row([("Cancel", "@close", self._cancel)])

    def _lay(self) -> Generator[None, None, Level]:
        while True:
            seed = secrets.randbelow(10**9)
            attempt, self.progress = generate(request_for(self.app.catalog, self.recipe, seed), seed), Progress(0, 0)
            try:
                while self.progress.tried < _TRIES:
                    self.progress = next(attempt)
                    yield
            except StopIteration as stop:
                level: Level = stop.value
                return replace(level, spec=level.spec.model_copy(update={"title": f"New puzzle {self.solved + 1}"}))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        try:
            level = finish(self.work, FRAME_SHARE)
        except UserError as error:
            self.app.notices.tell(str(error), DANGER)
            self._cancel()
            return
        if level:
            terms = Terms(ranked=False, follows_content=False, sequel=partial(start, self.app, self.solved + 1))
            self.app.show(Play.of_level(self.app, level, terms))

    def draw(self, painter: Painter) -> None:
        painter.scene(self.base.get(brood.Theme, self.base.spec_as(brood.Level).theme).scene)
        super().draw(painter)

    def draw_body(self, painter: Painter) -> None:
        egg, x, top = self.base.get(brood.Egg, self.recipe.eggs[0]), self.rect.x, self.rect.top
        painter.put(painter.sprite(egg.art, 90, 108, tint=egg.tint), x, top + 146, 1, 0.22 * sin(8 * self.age))
        gauge(painter, Rect.around(x, top + 226, 320, 16), self.progress.nearest / (self.recipe.length + 1), GOOD)
        text(painter, f"It will take {self.recipe.length} moves to win", x, top + 258, 17, MUTED)

    def _cancel(self) -> None:
        self.app.show(level_menu(self.app, self.app.library.games[GAME]))
