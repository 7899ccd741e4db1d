"""Pebbles on the screen."""

from collections.abc import Sequence

from engine.games.pebbles.rules import State, Taken

from engine.art.palette import ACCENT
from engine.shell.platform.controls import Action
from engine.shell.play.game_view import GameView
from engine.shell.render.layout import STAGE, spread
from engine.shell.render.painter import Painter

_PEBBLE_SIZE = 56


class PebblesView(GameView[State, Taken]):
    """The confirm key takes one pebble."""

    tools = ("undo", "restart")

    def draw(self, painter: Painter) -> None:
        for x in spread(self.state.left, middle=STAGE.x, pitch=_PEBBLE_SIZE):
            painter.put(painter.sprite("@dot", _PEBBLE_SIZE), x, STAGE.y, colour=ACCENT)

    def act(self, action: Action) -> None:
        if action == "confirm":
            self.move("take 1")

    def show(self, events: Sequence[Taken]) -> None:
        for event in events:
            self.particles.say(f"-{event.pebbles}", (STAGE.x, STAGE.y - _PEBBLE_SIZE))
