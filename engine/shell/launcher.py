"""The launcher: a card for each game."""

from functools import partial

from engine.art.palette import ACCENT, DANGER, MUTED, PANEL, TEXT, rgb
from engine.core.game import GameEntry
from engine.packs.diagnostics import errors_in
from engine.shell.app import App
from engine.shell.layout import WIDTH, Rect, spread
from engine.shell.levels import level_menu
from engine.shell.menu import Button, Menu
from engine.shell.painter import Painter
from engine.shell.shapes import gauge, rounded, slab, text
from engine.shell.wallpaper import wallpaper
from schemas.faults import counted

_CAPTION = 78


class Launcher(Menu):
    """Each card has a picture of real play, `art/cover.png` of the game's pack, and the player's progress."""

    def __init__(self, app: App, last: str = "") -> None:
        games = list(app.library.games.values())
        super().__init__(app.audio, focus=next((n for n, game in enumerate(games) if game.name == last), 0))
        self.app = app
        columns = len(games) if len(games) < 4 else -(-len(games) // 2)
        rows = [games[start : start + columns] for start in range(0, len(games), columns)]
        width = min(720 if len(rows) == 1 else 356, 1200 // columns - 24)
        height = (width - 16) * 9 // 16 + _CAPTION + 8
        for y, row in zip(spread(len(rows), 404, height + 18), rows, strict=True):
            for x, game in zip(spread(len(row), WIDTH / 2, width + 24), row, strict=True):
                rect = Rect.around(x, y, width, height)
                self.buttons.append(Button(rect, partial(self._choose_game, game), face=partial(self._card, game)))
        for game, card in zip(games, self.buttons[:], strict=True):
            if game.extra:
                rect = Rect(card.rect.right - 178, card.rect.bottom - _CAPTION - 50, 162, 42)
                self.buttons.append(Button(rect, partial(self._choose_extra, game), game.extra))
        self.buttons += [
            Button(Rect(WIDTH - 132, 28, 48, 46), app.toggle_sound, icon="@sound-on", tip="Sound (M)"),
            Button(Rect(WIDTH - 76, 28, 48, 46), self._quit, icon="@close", tip="Quit"),
        ]
        self.content_changed()

    def content_changed(self) -> None:
        self._errors = errors_in(self.app.catalog.diagnostics())

    def draw(self, painter: Painter) -> None:
        painter.scene(wallpaper("#8f7bff"))
        painter.put(painter.sprite("@logo", 92), WIDTH / 2 - 160, 56)
        text(painter, "Tumblebox", WIDTH / 2 - 104, 60, 58, ACCENT, "title", "left", outline=4)
        self.buttons[-2].icon = "@sound-on" if self.app.audio.volume else "@sound-off"
        if self._errors:
            painter.put(painter.sprite("@warning", 22), 40, 40, colour=DANGER)
            text(painter, f"{counted(len(self._errors), 'fault')} in packs", 58, 40, 16, DANGER, "bold", "left")
            text(painter, self._errors[0].message, 30, 64, 14, MUTED, align="left", width=380)
            text(painter, "Run tumblebox check to see where.", 30, 83, 14, MUTED, align="left")
        super().draw(painter)

    def _card(self, game: GameEntry, painter: Painter, rect: Rect) -> None:
        slab(painter, rect)
        cover = Rect(rect.left + 8, rect.top + 8, rect.width - 16, rect.height - _CAPTION - 8)
        painter.put(painter.sprite(f"{game.name}:art/cover.png", cover.width, cover.height), cover.x, cover.y)
        rounded(painter, cover.grown(4), PANEL, 14, line=5)
        records = [self.app.record(row.id) for row in self.app.catalog.listings if row.game == game.name]
        done, y = sum(record.won or record.stars > 0 for record in records), cover.bottom + 26
        text(painter, game.title, rect.left + 18, y, 26, rgb(game.tint), "title", "left")
        text(painter, game.blurb, rect.left + 18, y + 28, 15, MUTED, align="left", width=rect.width - 36)
        text(painter, f"{done} / {len(records)}", rect.right - 96, y, 15, TEXT, "bold", "right")
        gauge(painter, Rect(rect.right - 88, y - 6, 70, 12), done / max(1, len(records)), rgb(game.tint))

    def _choose_game(self, game: GameEntry) -> None:
        self.app.show(level_menu(self.app, game))

    def _choose_extra(self, game: GameEntry) -> None:
        game.part("extra").start(self.app)

    def _quit(self) -> None:
        self.app.quitting = True
