"""The launcher: a card for each game, and the ways to everything else."""

import subprocess
from functools import partial

from engine.art.palette import ACCENT, DANGER, MUTED, PANEL, rgb
from engine.core.game import GameEntry
from engine.packs.diagnostics import errors_in
from engine.packs.patch_damage import harm_done
from engine.shell.app import App
from engine.shell.render.layout import WIDTH, Point, Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import gauge, rounded, slab, text
from engine.shell.render.wallpaper import wallpaper
from engine.shell.screens.paged_screen import SHELL_TINT
from engine.shell.widgets.cards import Option
from engine.shell.widgets.menu import Button, Menu
from schemas.faults import counted

_HEADER_Y = 56
_LOGO_X = WIDTH / 2 - 160
_NAME_AT: Point = (WIDTH / 2 - 104, 60)
_WARNING_X = 70
_QUIT = Rect(left=WIDTH - 76, top=28, width=48, height=46)

_ROWS = 2
_GRID_Y = 408
_GRID_WIDTH = 1220
_WIDEST_CARD = 372
_COLUMN_GAP = 24
_ROW_GAP = 16
_OPTION_GAP = 12

_COVER_MARGIN = 8
_CAPTION_HEIGHT = 78
_CAPTION_MARGIN = 18
_TITLE_DROP = 26
_BLURB_DROP = 54
_GAUGE_WIDTH = 70
_GAUGE_HEIGHT = 12
_SHORTCUT_SIZE = (162, 42)
"""Of the buttons that lie on a cover."""


class Launcher(Menu):
    """Each card has a picture of real play, `art/cover.png` of the game's pack, and the player's progress."""

    def __init__(self, app: App, *, focus: str = "") -> None:
        super().__init__(app.audio)
        self.app = app
        games = list(app.library.games.values())
        slots = _slots(len(games))
        for game, rect in zip(games, slots, strict=False):
            choose = partial(app.go.to_levels, game)
            self.buttons.append(Button(game.name, rect, choose, face=partial(self._draw_card, game)))
        self._add_options(slots[-1])
        for game, rect in zip(games, slots, strict=False):
            self._add_shortcuts(game, _cover_of(rect))
        self.buttons.append(Button("quit", _QUIT, self._quit, icon="@close", tip="Quit"))
        self.focus_on(focus)
        self.content_changed()

    def content_changed(self) -> None:
        catalog = self.app.catalog
        added = [pack for pack in self.app.library.installed if not pack.builtin]
        self._errors = errors_in([*harm_done(catalog, added), *catalog.diagnostics(added)])

    def draw(self, painter: Painter) -> None:
        painter.scene(wallpaper(SHELL_TINT))
        painter.put(painter.sprite("@logo", 92), _LOGO_X, _HEADER_Y)
        text(painter, "Tumblebox", *_NAME_AT, size=58, colour=ACCENT, face="title", align="left", outline=4)
        if self._errors:
            words = f"{counted(len(self._errors), 'fault')}: see Packs"
            painter.put(painter.sprite("@warning", 24), _WARNING_X, _HEADER_Y, colour=DANGER)
            text(painter, words, _WARNING_X + 20, _HEADER_Y, size=18, colour=DANGER, face="bold", align="left")
        super().draw(painter)

    def _add_options(self, slot: Rect) -> None:
        """The ways to everything but a game share the last slot."""
        go = self.app.go
        options = [
            Option("daily", "Daily challenge", "@dice", go.to_daily),
            Option("editor", "Editor", "@pencil", self._open_editor),
            Option("packs", "Packs", "@menu", go.to_packs),
            Option("settings", "Settings", "@cog", go.to_settings),
        ]
        pitch = (slot.height + _OPTION_GAP) / len(options)
        for place, option in enumerate(options):
            rect = Rect(slot.left, slot.top + place * pitch, slot.width, pitch - _OPTION_GAP)
            self.buttons.append(option.button(rect, primary=False))

    def _add_shortcuts(self, game: GameEntry, cover: Rect) -> None:
        width, height = _SHORTCUT_SIZE
        room = cover.grown(-_COVER_MARGIN)
        top = room.bottom - height
        if self.app.saves.used(game.name):
            option = Option(f"continue {game.name}", "Continue", "@play", partial(self.app.go.to_saved_game, game))
            self.buttons.append(option.button(Rect(room.left, top, width, height), primary=True))
        if game.extra:
            option = Option(f"extra {game.name}", game.extra, "", partial(self.app.go.to_extra, game))
            self.buttons.append(option.button(Rect(room.right - width, top, width, height), primary=False))

    def _draw_card(self, game: GameEntry, painter: Painter, rect: Rect) -> None:
        cover = _cover_of(rect)
        slab(painter, rect)
        painter.put(painter.sprite(f"{game.name}:art/cover.png", cover.width, cover.height), cover.x, cover.y)
        rounded(painter, cover.grown(4), PANEL, radius=14, line=5)

        left = rect.left + _CAPTION_MARGIN
        title_y = cover.bottom + _TITLE_DROP
        room = rect.width - 2 * _CAPTION_MARGIN
        text(painter, game.title, left, title_y, size=26, colour=rgb(game.tint), face="title", align="left")
        text(painter, game.blurb, left, cover.bottom + _BLURB_DROP, size=15, colour=MUTED, align="left", width=room)

        records = [self.app.record(row.id) for row in self.app.catalog.listings if row.game == game.name]
        done = sum(record.won or record.stars > 0 for record in records)
        bar = Rect.around(left + room - _GAUGE_WIDTH / 2, title_y, _GAUGE_WIDTH, _GAUGE_HEIGHT)
        text(painter, f"{done} / {len(records)}", bar.left - 8, title_y, size=15, face="bold", align="right")
        gauge(painter, bar, share=done / max(1, len(records)), colour=rgb(game.tint))

    def _open_editor(self) -> None:
        subprocess.Popen(self.app.library.command("edit"))
        self.app.notices.tell("The editor is opening in a window of its own")

    def _quit(self) -> None:
        self.app.quitting = True


def _slots(games: int) -> list[Rect]:
    """Room for each game's card, and at least one more."""
    columns = games // _ROWS + 1
    width = min(_WIDEST_CARD, _GRID_WIDTH // columns - _COLUMN_GAP)
    cover_height = (width - 2 * _COVER_MARGIN) * 9 // 16
    height = _COVER_MARGIN + cover_height + _CAPTION_HEIGHT
    return [
        Rect.around(x, y, width, height)
        for y in spread(_ROWS, middle=_GRID_Y, pitch=height + _ROW_GAP)
        for x in spread(columns, middle=WIDTH / 2, pitch=width + _COLUMN_GAP)
    ]


def _cover_of(card: Rect) -> Rect:
    return card.grown(-_COVER_MARGIN)._replace(height=card.height - _CAPTION_HEIGHT - _COVER_MARGIN)
