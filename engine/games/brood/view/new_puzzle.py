"""New puzzle: an endless supply from the generator, made between frames so that the window never freezes."""

import secrets
from dataclasses import replace
from functools import partial
from math import sin

from engine.art.palette import DANGER, GOOD, MUTED
from engine.core.errors import UserError
from engine.core.jobs import Job, Work
from engine.core.level import Level
from engine.core.words import phrase, tr
from engine.games.brood.generator.puzzle_maker import Progress, generate
from engine.games.brood.generator.requests import GAME, recipes, request_for
from engine.shell.app import App
from engine.shell.play_options import PlayOptions
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import gauge, text
from engine.shell.widgets.cards import Card, Option, centred
from schemas import brood

_PUZZLES_TO_A_RECIPE = 2
_SEEDS = 10**9
_TRIES = 700
"""Some kinds go badly together. After this many tries, others are drawn."""

_CARD = centred(width=520, height=380)
_EGG_Y = _CARD.top + 146
_EGG_SIZE = (90, 108)
_ROCKING_ANGLE = 0.22
_ROCKING_RATE = 8
_GAUGE = Rect.around(_CARD.x, _CARD.top + 226, width=320, height=16)
_CAPTION_Y = _CARD.top + 258


def start(app: App, solved: int = 0) -> None:
    """Makes a puzzle and plays it. They grow harder as more are solved."""
    try:
        app.show(NewPuzzleScreen(app, solved))
    except UserError as error:
        app.notices.tell(str(error), DANGER)


class NewPuzzleScreen(Card):
    """Shows the generator's progress."""

    log_name = "Laying"
    dimming = 0.0

    def __init__(self, app: App, solved: int) -> None:
        to_levels = partial(app.go.to_levels, app.library.games[GAME])
        super().__init__(app.audio, tr("Laying a new puzzle"), _CARD, dismiss=to_levels)
        self._app = app
        self._solved = solved
        choices = recipes(app.catalog)
        self._recipe = choices[min(len(choices) - 1, solved // _PUZZLES_TO_A_RECIPE)]
        self._base = request_for(app.catalog, self._recipe, seed=0).base
        self._job = Job(self._lay())
        self.add_row([Option("cancel", tr("Cancel"), "@close", self.dismiss)])

    def update(self, seconds: float) -> None:
        super().update(seconds)
        try:
            done = self._job.run_for()
        except UserError as error:
            self._app.notices.tell(str(error), DANGER)
            self.dismiss()
            return
        if done:
            sequel = partial(start, self._app, self._solved + 1)
            self._app.go.to_level(self._job.result, PlayOptions(ranked=False, follows_content=False, sequel=sequel))

    def leave(self) -> None:
        self._job.cancel()

    def draw(self, painter: Painter) -> None:
        theme = self._base.get(brood.Theme, self._base.spec_as(brood.Level).theme)
        painter.scene(theme.scene)
        super().draw(painter)

    def draw_body(self, painter: Painter) -> None:
        egg = self._base.get(brood.Egg, self._recipe.eggs[0])
        angle = _ROCKING_ANGLE * sin(_ROCKING_RATE * self.age)
        painter.put(painter.sprite(egg.art, *_EGG_SIZE, tint=egg.tint), _CARD.x, _EGG_Y, angle=angle)
        nearest = self._job.progress.nearest if self._job.progress else 0
        gauge(painter, _GAUGE, share=nearest / (self._recipe.length + 1), colour=GOOD)
        words = tr(
            "It will take {count} moves to win", one="It will take {count} move to win", count=self._recipe.length
        )
        text(painter, words, _CARD.x, _CAPTION_Y, size=17, colour=MUTED)

    def _lay(self) -> Work[Progress, Level]:
        while True:
            seed = secrets.randbelow(_SEEDS)
            attempt = Job(generate(request_for(self._app.catalog, self._recipe, seed=seed), seed))
            for progress in attempt:
                yield progress
                if progress.tried >= _TRIES:
                    break
            if attempt.done:
                level = attempt.result
                title = phrase("New puzzle {number}", number=self._solved + 1)
                return replace(level, spec=level.spec.model_copy(update={"title": title}))
