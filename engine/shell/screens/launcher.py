"""The launcher: a card for each game, a shelf of campaigns, and the ways to everything else."""

import subprocess
from functools import partial

from engine.art.palette import ACCENT, DANGER, MUTED
from engine.core.daily_record import days_won, streak_on, today
from engine.core.game import GameEntry
from engine.core.words import phrase, tr, translated
from engine.packs.campaigns import Campaign, campaigns_in, main_campaign
from engine.packs.diagnostics import errors_in
from engine.packs.patch_damage import harm_done
from engine.shell.app import App
from engine.shell.platform.controls import Action
from engine.shell.render.layout import WIDTH, Point, Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import text
from engine.shell.render.wallpaper import wallpaper
from engine.shell.screens.paged_screen import SHELL_TINT, in_pages
from engine.shell.widgets.cards import Option
from engine.shell.widgets.cover_cards import cover_of, draw_campaign_card, draw_game_card
from engine.shell.widgets.menu import Button, Menu

_HEADER_Y = 46
_LOGO_X = 62
_NAME_AT: Point = (106, 50)
_DAILY = Rect(left=416, top=22, width=290, height=48)
_PLAYER = Rect(left=718, top=22, width=238, height=48)
_FIRST_TOOL = Rect(left=968, top=22, width=48, height=48)
_TOOL_PITCH = 60

_ROW_WIDTH = 1248
_WIDEST_CARD = 236
_GAP = 12
_GAMES_TOP = 94
_GAME_HEIGHT = 262
_MODE_HEIGHT = 42
_CONTINUE_HEIGHT = 40
_CONTINUE_INSET = 26

_HEADING_AT: Point = (30, 446)
_WARNING_RIGHT = WIDTH - 150
_SHELF_TOP = 476
_CAMPAIGN_HEIGHT = 226
_ON_A_SHELF = 5
_PREVIOUS = Rect(left=WIDTH - 128, top=424, width=46, height=42)
_NEXT = _PREVIOUS.moved(across=54, down=0)


class Launcher(Menu):
    """A game's card opens its main campaign. On the shelf, the campaigns that the player has added come first."""

    def __init__(self, app: App, *, focus: str = "") -> None:
        """`focus` is the name of a game, or the id of a campaign."""
        super().__init__(app.audio)
        self.app = app
        self._take_stock()
        mains = {campaign.id: name for name in app.library.games if (campaign := main_campaign(app.catalog, name))}
        focus = mains.get(focus, focus)
        shelves = enumerate(self._shelves)
        self._shelf = next((number for number, shelf in shelves if focus in [other.id for other in shelf]), 0)
        self._lay_out(focus)

    def content_changed(self) -> None:
        self._take_stock()
        self._shelf = min(self._shelf, len(self._shelves) - 1)
        self._lay_out(self.focused.id if self.focused else "")

    def scroll(self, steps: float) -> None:
        self._turn(-1 if steps > 0 else 1)

    def act(self, action: Action) -> None:
        if action in ("turn-left", "turn-right"):
            self._turn(1 if action == "turn-right" else -1)
        else:
            super().act(action)

    def draw(self, painter: Painter) -> None:
        painter.scene(wallpaper(SHELL_TINT))
        painter.put(painter.sprite("@logo", 72), _LOGO_X, _HEADER_Y)
        text(painter, "Tumblebox", *_NAME_AT, size=46, colour=ACCENT, face="title", align="left", outline=4)
        text(painter, tr("Campaigns"), *_HEADING_AT, size=24, colour=MUTED, face="title", align="left", width=400)
        if self._errors:
            words = tr("{count} faults: see Packs", one="{count} fault: see Packs", count=len(self._errors))
            y = _PREVIOUS.y
            width = text(painter, words, _WARNING_RIGHT, y, size=18, colour=DANGER, face="bold", align="right")
            painter.put(painter.sprite("@warning", 24), _WARNING_RIGHT - width - 20, y, colour=DANGER)
        super().draw(painter)

    def _take_stock(self) -> None:
        catalog = self.app.catalog
        added = [pack for pack in self.app.library.installed if not pack.builtin]
        self._errors = errors_in([*harm_done(catalog, added), *catalog.diagnostics(added)])
        campaigns = sorted(campaigns_in(catalog).values(), key=lambda campaign: catalog.packs[campaign.pack].builtin)
        self._shelves = in_pages(campaigns, _ON_A_SHELF) or [()]

    def _lay_out(self, focus: str) -> None:
        games = list(self.app.library.games.values())
        cards = _row(len(games), top=_GAMES_TOP, height=_GAME_HEIGHT)
        self.buttons = [self._game_button(game, card) for game, card in zip(games, cards, strict=True)]
        self._add_options()
        for game, card in zip(games, cards, strict=True):
            self._add_shortcuts(game, card)
        places = _row(_ON_A_SHELF, top=_SHELF_TOP, height=_CAMPAIGN_HEIGHT)
        self.buttons += map(self._campaign_button, self._shelves[self._shelf], places)
        if len(self._shelves) > 1:
            self.buttons.append(Button("previous-page", _PREVIOUS, partial(self._turn, -1), icon="@back"))
            self.buttons.append(Button("next-page", _NEXT, partial(self._turn, 1), icon="@next"))
        self.focus_on(focus)

    def _game_button(self, game: GameEntry, card: Rect) -> Button:
        campaign = main_campaign(self.app.catalog, game.name)
        progress = self.app.progress_in(campaign) if campaign else None
        face = partial(draw_game_card, game, progress)
        return Button(game.name, card, partial(self.app.go.to_levels, game), face=face)

    def _campaign_button(self, campaign: Campaign, card: Rect) -> Button:
        face = partial(draw_campaign_card, self.app.progress_in(campaign), games=self.app.library.games)
        return Button(campaign.id, card, partial(self.app.go.to_campaign, campaign.id), face=face)

    def _add_options(self) -> None:
        go = self.app.go
        progress = self.app.profile.progress
        streak = streak_on(today(), days_won(progress))
        daily = Button("daily", _DAILY, go.to_daily, label=tr("Daily challenge"), icon="@calendar")
        if streak:
            daily.tip = tr("{count} days in a row", one="{count} day in a row", count=streak)
        tools = [
            Option("editor", phrase("Editor"), "@pencil", self._open_editor),
            Option("packs", phrase("Packs"), "@menu", go.to_packs),
            Option("settings", phrase("Settings"), "@cog", go.to_settings),
            Option("achievements", phrase("Achievements"), "@trophy", go.to_achievements),
            Option("quit", phrase("Quit"), "@close", self._quit),
        ]
        self.buttons.append(daily)
        for place, tool in enumerate(tools):
            rect = _FIRST_TOOL.moved(across=_TOOL_PITCH * place, down=0)
            self.buttons.append(Button(tool.id, rect, tool.choose, icon=tool.icon, tip=tr(tool.label)))
        tip = tr("Who is playing?")
        self.buttons.append(Button("players", _PLAYER, go.to_players, label=progress.name, icon="@player", tip=tip))

    def _add_shortcuts(self, game: GameEntry, card: Rect) -> None:
        """Continue lies on the cover, and the further ways to play stand under the card."""
        go = self.app.go
        if self.app.saves.used(game.name):
            room = cover_of(card).grown(-_CONTINUE_INSET)
            rect = Rect(room.left, cover_of(card).bottom - _CONTINUE_HEIGHT - 6, room.width, _CONTINUE_HEIGHT)
            option = Option(f"continue {game.name}", tr("Continue"), "@play", partial(go.to_saved_game, game))
            self.buttons.append(option.button(rect, primary=True))
        modes = []
        if game.parts.has_generator:
            icon = "" if game.extra else "@endless"
            modes.append(Option(f"endless {game.name}", tr("Endless"), icon, partial(go.to_endless, game)))
        if game.extra:
            modes.append(Option(f"extra {game.name}", translated(game.extra), "", partial(go.to_extra, game)))
        pitch = (card.width + _GAP / 2) / max(1, len(modes))
        for place, mode in enumerate(modes):
            rect = Rect(card.left + pitch * place, card.bottom + _GAP, pitch - _GAP / 2, _MODE_HEIGHT)
            button = mode.button(rect, primary=False)
            button.is_small = True
            self.buttons.append(button)

    def _turn(self, by: int) -> None:
        """The shelves go round."""
        self._shelf = (self._shelf + by) % len(self._shelves)
        self._lay_out(self.focused.id if self.focused else "")

    def _open_editor(self) -> None:
        subprocess.Popen(self.app.library.command("edit"))
        self.app.notices.tell(tr("The editor is opening in a window of its own"))

    def _quit(self) -> None:
        self.app.quitting = True


def _row(count: int, *, top: float, height: float) -> list[Rect]:
    width = min(_WIDEST_CARD, _ROW_WIDTH // count - _GAP)
    return [Rect(x - width / 2, top, width, height) for x in spread(count, middle=WIDTH / 2, pitch=width + _GAP)]
