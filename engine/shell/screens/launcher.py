"""The launcher: a card for each game, and the ways to everything else."""

import subprocess
from functools import partial

from engine.art.palette import ACCENT, DANGER, MUTED, PANEL, TEXT, rgb
from engine.core.game import GameEntry
from engine.packs.diagnostics import errors_in
from engine.packs.patch_damage import harm_done
from engine.shell.app import App
from engine.shell.play.play_screen import Play
from engine.shell.render.layout import WIDTH, Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import gauge, rounded, slab, text
from engine.shell.render.wallpaper import wallpaper
from engine.shell.screens.daily_screen import DailyScreen
from engine.shell.screens.level_menu import level_menu
from engine.shell.screens.packs_screen import PacksScreen
from engine.shell.screens.settings_screen import SettingsScreen
from engine.shell.widgets.cards import Option
from engine.shell.widgets.menu import Button, Menu
from schemas.faults import counted

_CAPTION = 78


class Launcher(Menu):
    """Each card has a picture of real play, `art/cover.png` of the game's pack, and the player's progress."""

    def __init__(self, app: App, last: str = "") -> None:
        games = list(app.library.games.values())
        super().__init__(app.audio, focus=next((n for n, game in enumerate(games) if game.name == last), 0))
        self.app = app
        columns = len(games) // 2 + 1
        width = min(372, 1220 // columns - 24)
        height = (width - 16) * 9 // 16 + _CAPTION + 8
        slots = [
            Rect.around(x, y, width, height)
            for y in spread(2, 408, height + 16)
            for x in spread(columns, WIDTH / 2, width + 24)
        ]
        for game, rect in zip(games, slots, strict=False):
            self.buttons.append(Button(rect, partial(self._choose_game, game), face=partial(self._card, game)))
        doors: list[Option] = [
            ("Daily challenge", "@dice", lambda: app.show(DailyScreen(app))),
            ("Editor", "@pencil", self._open_editor),
            ("Packs", "@menu", lambda: app.show(PacksScreen(app))),
            ("Settings", "@cog", lambda: app.show(SettingsScreen(app))),
        ]
        for place, (label, icon, choose) in enumerate(doors):
            self.buttons.append(
                Button(
                    Rect(slots[-1].left, slots[-1].top + place * (height + 12) / 4, width, height / 4 - 9),
                    choose,
                    label,
                    icon,
                )
            )
        for game, card in zip(games, slots, strict=False):
            top = card.bottom - _CAPTION - 50
            if app.saves.used(game.name):
                self.buttons.append(
                    Button(Rect(card.left + 16, top, 162, 42), partial(self._continue, game), "Continue", "@play", True)
                )
            if game.extra:
                self.buttons.append(
                    Button(Rect(card.right - 178, top, 162, 42), partial(self._choose_extra, game), game.extra)
                )
        self.buttons.append(
            Button(Rect(WIDTH - 76, 28, 48, 46), partial(setattr, app, "quitting", True), icon="@close", tip="Quit")
        )
        self.content_changed()

    def content_changed(self) -> None:
        catalog, added = self.app.catalog, [pack for pack in self.app.library.installed if not pack.builtin]
        self._errors = errors_in([*harm_done(catalog, added), *catalog.diagnostics(added)])

    def draw(self, painter: Painter) -> None:
        painter.scene(wallpaper("#8f7bff"))
        painter.put(painter.sprite("@logo", 92), WIDTH / 2 - 160, 56)
        text(painter, "Tumblebox", WIDTH / 2 - 104, 60, 58, ACCENT, "title", "left", outline=4)
        if self._errors:
            painter.put(painter.sprite("@warning", 24), 70, 56, colour=DANGER)
            text(painter, f"{counted(len(self._errors), 'fault')}: see Packs", 90, 56, 18, DANGER, "bold", "left")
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

    def _continue(self, game: GameEntry) -> None:
        found = self.app.saves.latest(self.app.saves.used(game.name), self.app.library.games)
        self.app.show(Play.of_save(self.app, *found) if found else Launcher(self.app, game.name))

    def _open_editor(self) -> None:
        subprocess.Popen(self.app.library.command("edit"))
        self.app.notices.tell("The editor is opening in a window of its own")
