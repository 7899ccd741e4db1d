"""Free play: a choice of difficulty, and a look into the pantry."""

from functools import partial

from engine.art.palette import ACCENT, INK, MUTED
from engine.shell.app import App
from engine.shell.play.play_options import Terms
from engine.shell.play.play_screen import Play
from engine.shell.render.layout import HEIGHT, WIDTH, Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, rounded, text
from engine.shell.render.wallpaper import wallpaper
from engine.shell.screens.launcher import Launcher
from engine.shell.widgets.cards import Card, Option
from schemas import paddletail

_GAME = "paddletail"
_SHELF = 6


def start(app: App) -> None:
    """Opens the choice."""
    app.show(FreePlay(app))


class FreePlay(Card):
    """Offers each level that sets `free_play`."""

    dimming = 0.0

    def __init__(self, app: App) -> None:
        rect = Rect.around(WIDTH / 2, HEIGHT / 2, 980, 520)
        super().__init__(app.audio, "Free play", rect, lambda: app.show(Launcher(app, _GAME)))
        self.app = app
        offered = [(ref, spec) for ref, spec in app.catalog.every(_GAME, paddletail.Level).items() if spec.free_play]
        options: list[Option] = [
            (spec.title, "", partial(self._play, ref)) for ref, spec in offered if not app.catalog.problem(ref)
        ]
        self.add_row([*options[:4], ("Back", "@back", self.dismiss)])
        self.resources = list(app.catalog.every(_GAME, paddletail.Resource).items())

    def draw(self, painter: Painter) -> None:
        painter.scene(wallpaper(self.app.library.games[_GAME].tint))
        super().draw(painter)

    def draw_body(self, painter: Painter) -> None:
        pantry, top = self.app.profile.progress.stores, self.rect.top
        text(painter, "Your pantry holds all that harvest levels have brought in", self.rect.x, top + 98, 18, MUTED)
        shelf = sorted(self.resources, key=lambda item: -pantry.get(item[0], 0))[: 2 * _SHELF]
        for place, (ref, resource) in enumerate(shelf):
            x, y = spread(_SHELF, self.rect.x, 150)[place % _SHELF], top + 186 + 134 * (place // _SHELF)
            rounded(painter, Rect.around(x, y, 138, 122), INK, 14)
            painter.put(
                painter.sprite(resource.art, 60, tint=resource.tint), x, y - 24, alpha=1 if ref in pantry else 0.4
            )
            text(painter, resource.title, x, y + 20, 15, MUTED, width=130)
            figures(painter, f"{pantry.get(ref, 0):,}", x, y + 43, 20, ACCENT)

    def _play(self, ref: str) -> None:
        terms = Terms(sequel=partial(self._play, ref))
        self.app.show(Play.of_level(self.app, self.app.catalog.level(ref), terms))
