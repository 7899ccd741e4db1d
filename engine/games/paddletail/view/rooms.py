"""Where the board, the two legends and the panel of a level's rules lie on the stage."""

from typing import NamedTuple

from engine.core.words import translated
from engine.rules.world import Book
from engine.shell.render.layout import Rect

INTRODUCTION = Rect(left=290, top=596, width=650, height=116)
"""Under the board."""

_BOARD = Rect(left=318, top=104, width=644, height=562)
_BOARD_OVER_AN_INTRODUCTION = _BOARD._replace(height=484)
_LEFT_MARGIN = Rect(left=12, top=68, width=250, height=640)
RIGHT_MARGIN = Rect(left=1018, top=68, width=250, height=436)
_BUTTON_ROOM = 58
_STAT_ROOM = 58
_GAP = 8

LEGEND_FRAME_HEIGHT = 44
"""All of a legend but its rows."""
SET_ROW_HEIGHT = 46
TERRAIN_ROW_HEIGHT = 56
_LOWEST_ROW = 30

_GAUGED_ROW_HEIGHT = 58
_SECOND_LINE_HEIGHT = 19
_LETTERS_IN_A_LINE = 20
_COUNTER_ROW_HEIGHT = 50


class Rooms(NamedTuple):
    """The room that each part may fill, from its top down."""

    board: Rect
    terrains: Rect
    sets: Rect
    panel: Rect


def rooms_for(book: Book, *, terrains: int, resources: int, has_button: bool, stats: int) -> Rooms:
    """The panel goes under the legend of sets or, if there is more room there, under that of terrains."""
    left = _LEFT_MARGIN._replace(height=_LEFT_MARGIN.height - _BUTTON_ROOM) if has_button else _LEFT_MARGIN
    left = left._replace(top=left.top + _STAT_ROOM * stats, height=left.height - _STAT_ROOM * stats)
    if not book.active:
        return Rooms(_BOARD, terrains=left, sets=RIGHT_MARGIN, panel=RIGHT_MARGIN)
    if not resources:
        return Rooms(_BOARD_OVER_AN_INTRODUCTION, terrains=left, sets=RIGHT_MARGIN, panel=RIGHT_MARGIN)
    wanted = _panel_height(book)
    if _spare(RIGHT_MARGIN, resources) >= min(wanted, _spare(left, terrains)):
        sets, panel = _split(RIGHT_MARGIN, rows=resources, row_height=SET_ROW_HEIGHT, wanted=wanted)
        return Rooms(_BOARD_OVER_AN_INTRODUCTION, terrains=left, sets=sets, panel=panel)
    legend, panel = _split(left, rows=terrains, row_height=TERRAIN_ROW_HEIGHT, wanted=wanted)
    return Rooms(_BOARD_OVER_AN_INTRODUCTION, terrains=legend, sets=RIGHT_MARGIN, panel=panel)


def _panel_height(book: Book) -> float:
    """About how high the panel is when all its rows show."""
    texts = [one.written.text or one.written.condition.text for one in (*book.goals, *book.fails)]
    gauged = len(texts) + sum(map(bool, book.change_titles.values()))
    long_texts = sum(len(translated(text)) > _LETTERS_IN_A_LINE for text in texts)
    counters = sum(bool(slot.definition.title or slot.definition.art) for slot in book.counters.values())
    return gauged * _GAUGED_ROW_HEIGHT + long_texts * _SECOND_LINE_HEIGHT + counters * _COUNTER_ROW_HEIGHT


def _spare(room: Rect, rows: int) -> float:
    return room.height - _GAP - LEGEND_FRAME_HEIGHT - _LOWEST_ROW * rows


def _split(room: Rect, *, rows: int, row_height: int, wanted: float) -> tuple[Rect, Rect]:
    """A legend, and the panel under it."""
    panel_height = min(wanted, max(_GAUGED_ROW_HEIGHT, _spare(room, rows)))
    height = min(room.height - _GAP - panel_height, LEGEND_FRAME_HEIGHT + row_height * rows)
    panel = room._replace(top=room.top + height + _GAP, height=room.height - height - _GAP)
    return room._replace(height=height), panel
