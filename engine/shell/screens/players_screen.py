"""Choosing who is playing, and adding, renaming and removing players."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from engine.art.palette import ACCENT, DANGER, GOOD, MUTED, TEXT, rgb
from engine.core.errors import UserError
from engine.core.players import FIRST, MOST_PLAYERS
from engine.core.words import number_text, tr
from engine.shell.app import App
from engine.shell.render.layout import WIDTH, Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import slab, text
from engine.shell.screens.card_screen import CardScreen
from engine.shell.screens.paged_screen import PagedScreen, in_pages
from engine.shell.widgets.cards import ListCard, Option
from engine.shell.widgets.menu import Button
from engine.shell.widgets.score_cards import NameCard

_COLUMNS = 4
_CARD_WIDTH = 284
_CARD_HEIGHT = 210
_COLUMN_PITCH = 304
_FIRST_ROW_Y = 214
_ROW_PITCH = 300
_TOOL_HEIGHT = 46
_TOOL_DROP = 12
_TOOL_GAP = 10
_PORTRAIT_SIZE = 72
_PORTRAIT_RISE = 46
_NAME_DROP = 22
_STARS_DROP = 66
_STAR_SIZE = 26
_MARGIN = 16
_TINTS = ("#ffb938", "#5fd39a", "#7cc8ff", "#ff7d8a", "#c58bff", "#ffd35e")


class _Seat(NamedTuple):
    number: int
    name: str
    stars: int


class PlayersScreen(PagedScreen[_Seat]):
    """A card for each player. Each has their own progress, saved games, achievements and settings."""

    def __init__(self, app: App) -> None:
        super().__init__(app, tr("Who is playing?"))
        numbers = app.players.numbers()
        self.lay_out(in_pages([self._seat_of(number) for number in numbers], MOST_PLAYERS))
        self.focus_on(f"player {app.players.playing}")

    def open_page(self, page: int, focus: int) -> None:
        super().open_page(page, focus)
        for place, seat in enumerate(self.items):
            self.buttons += self._tools_for(seat, _card_at(place))
        if len(self.items) < MOST_PLAYERS:
            add = partial(self._ask_name, tr("Player {number}", number=len(self.items) + 1), then=self._add)
            self.buttons.append(Button("add", _card_at(len(self.items)), add, face=_draw_free_seat))

    def button(self, item: _Seat, place: int) -> Button:
        choose = partial(self._play_as, item.number)
        return Button(f"player {item.number}", _card_at(place), choose, face=partial(self._draw_seat, item))

    def _seat_of(self, number: int) -> _Seat:
        progress = self.app.profile_of(number).progress
        stars = sum(record.stars for key, record in progress.levels.items() if "@" not in key)
        return _Seat(number, progress.name, stars)

    def _tools_for(self, seat: _Seat, card: Rect) -> list[Button]:
        rename = partial(self._ask_name, seat.name, then=partial(self._rename, seat.number))
        options = [Option(f"rename {seat.number}", tr("Rename"), "@pencil", rename)]
        if seat.number != FIRST:
            options.append(Option(f"remove {seat.number}", tr("Remove"), "@close", partial(self._ask_to_remove, seat)))
        middles = spread(len(options), middle=card.x, pitch=_TOOL_HEIGHT + _TOOL_GAP)
        y = card.bottom + _TOOL_DROP + _TOOL_HEIGHT / 2
        return [
            Button(tool.id, Rect.around(x, y, _TOOL_HEIGHT, _TOOL_HEIGHT), tool.choose, icon=tool.icon, tip=tool.label)
            for tool, x in zip(options, middles, strict=True)
        ]

    def _ask_name(self, offered: str, *, then: Callable[[str], None]) -> None:
        card = NameCard(self.audio, title=tr("Who is it?"), name=offered, done=then)
        card.wary = False
        card.dismiss = self.app.go.to_players
        self.app.show(CardScreen(card, over=self), fade=False)

    def _ask_to_remove(self, seat: _Seat) -> None:
        options = [
            Option("keep", tr("Keep"), "@check", self.app.go.to_players),
            Option("remove", tr("Remove"), "@close", partial(self._remove, seat)),
        ]
        self.app.show(CardScreen(ListCard(self.audio, seat.name, options), over=self), fade=False)

    def _play_as(self, number: int) -> None:
        self.app.play_as(number)
        self.app.go.to_launcher()

    def _add(self, name: str) -> None:
        try:
            self._play_as(self.app.players.add(name, settings_from=self.app.profile))
        except UserError as error:
            self.app.notices.tell(str(error), DANGER)
            self.app.go.to_players()

    def _rename(self, number: int, name: str) -> None:
        profile = self.app.profile_of(number)
        profile.rename(name)
        if profile.notices:
            self.app.notices.tell(profile.notices.pop(0), DANGER)
        self.app.go.to_players()

    def _remove(self, seat: _Seat) -> None:
        app = self.app
        if seat.number == app.players.playing:
            app.play_as(FIRST)
        try:
            kept = app.players.remove(seat.number)
        except UserError as error:
            app.notices.tell(str(error), DANGER)
        else:
            app.notices.tell(tr("The files of {name} are kept in {folder}", name=seat.name, folder=str(kept)), GOOD)
        app.go.to_players()

    def _draw_seat(self, seat: _Seat, painter: Painter, rect: Rect) -> None:
        slab(painter, rect)
        tint = rgb(_TINTS[(seat.number - FIRST) % len(_TINTS)])
        painter.put(painter.sprite("@player", _PORTRAIT_SIZE), rect.x, rect.y - _PORTRAIT_RISE, colour=tint)
        room = rect.width - 2 * _MARGIN
        text(painter, seat.name, rect.x, rect.y + _NAME_DROP, size=28, colour=TEXT, face="title", width=room)
        y = rect.y + _STARS_DROP
        painter.put(painter.sprite("@star", _STAR_SIZE), rect.x - _STAR_SIZE / 2, y)
        text(painter, number_text(seat.stars), rect.x + _STAR_SIZE / 4, y, size=21, face="title", align="left")
        if seat.number == self.app.players.playing:
            inset = _MARGIN + _STAR_SIZE / 2
            painter.put(painter.sprite("@check", _STAR_SIZE), rect.right - inset, rect.top + inset, colour=ACCENT)


def _card_at(place: int) -> Rect:
    row, column = divmod(place, _COLUMNS)
    x = spread(_COLUMNS, middle=WIDTH / 2, pitch=_COLUMN_PITCH)[column]
    return Rect.around(x, _FIRST_ROW_Y + _ROW_PITCH * row, _CARD_WIDTH, _CARD_HEIGHT)


def _draw_free_seat(painter: Painter, rect: Rect) -> None:
    slab(painter, rect, alpha=0.6)
    painter.put(painter.sprite("@plus", _PORTRAIT_SIZE * 0.75), rect.x, rect.y - _PORTRAIT_RISE / 2, colour=MUTED)
    room = rect.width - 2 * _MARGIN
    text(painter, tr("New player"), rect.x, rect.y + _PORTRAIT_RISE, size=24, colour=MUTED, face="title", width=room)
