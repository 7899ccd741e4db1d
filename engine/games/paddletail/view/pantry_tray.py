"""The tray of treats that the pantry can pay for, which opens over the board."""

from collections.abc import Mapping

from engine.art.palette import ACCENT, DANGER, GOOD, INK, MUTED, RAISED
from engine.core.words import number_text, tr, translated
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.results import bill_of
from engine.games.paddletail.rules.state import State
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import caption, paragraph, rounded, slab, text
from schemas import paddletail

_MIDDLE = (640, 370)
_WIDTH = 660
_HEAD_HEIGHT = 88
_TITLE_DROP = 30
_NOTE_BOX = (50, 32)
"""Its drop and its height."""
_PADDING = 14
_CLOSE_SIDE = 36
_CLOSE_INSET = 30
_CROSS_SIDE = 18
_ROW_HEIGHT = 96
_ROWS_ROOM = 520
_ROW_GAP = 8

# From the left of a row, or from its right.
_PICTURE_X = 44
_PICTURE_SIZE = 64
_WORDS_LEFT = 88
_WORDS_WIDTH = 390
_PRICE_WIDTH = 96
_PRICE_PICTURE_X = 126

_NAME_DROP = 20
_ABOUT_DROP = 36
_PRICE_PITCH = 28
_FADED = 0.4


class PantryTray:
    """It is the one place that compares a treat's cost with what the player has."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self.treats = list(board.treats.values())
        self.is_open = False
        self.chosen = 0
        pitch = min(_ROW_HEIGHT, _ROWS_ROOM / max(1, len(self.treats)))
        self.rect = Rect.around(*_MIDDLE, width=_WIDTH, height=_HEAD_HEIGHT + pitch * len(self.treats) + _ROW_GAP)
        close_at = (self.rect.right - _CLOSE_INSET, self.rect.top + _CLOSE_INSET)
        self.close_button = Rect.around(*close_at, width=_CLOSE_SIDE, height=_CLOSE_SIDE)
        first = Rect(self.rect.left + _PADDING, self.rect.top + _HEAD_HEIGHT, _WIDTH - 2 * _PADDING, pitch - _ROW_GAP)
        self.rows = [first.moved(across=0, down=pitch * place) for place in range(len(self.treats))]

    def row_at(self, at: Point) -> int | None:
        """The treat at a point."""
        return next((place for place, row in enumerate(self.rows) if row.holds(at)), None)

    def step(self, down: int) -> None:
        """Chooses the next treat, or the one before."""
        self.chosen = (self.chosen + down) % len(self.treats)

    def can_pay(self, treat: int, state: State, pantry: Mapping[str, int]) -> bool:
        """Whether the pantry holds its cost, besides that of the treats which this round has used."""
        left = self._left_in(pantry, state)
        return all(left[ref] >= count for ref, count in self.treats[treat].cost.items())

    def draw(self, painter: Painter, state: State, pantry: Mapping[str, int]) -> None:
        """Each treat, with its cost and what the pantry has towards it."""
        rect = self.rect
        slab(painter, rect)
        text(painter, tr("Pantry"), rect.x, rect.top + _TITLE_DROP, size=28, face="title")
        slab(painter, self.close_button, RAISED, radius=12)
        painter.put(painter.sprite("@close", _CROSS_SIDE), self.close_button.x, self.close_button.y - 1)
        note = tr("Rounds that you win fill it. A treat takes no click, and works once in a round.")
        drop, height = _NOTE_BOX
        box = Rect(rect.left + _PADDING, rect.top + drop, _WIDTH - 2 * _PADDING, height)
        caption(painter, note, box, size=15, colour=MUTED)
        left = self._left_in(pantry, state)
        for place, (treat, row) in enumerate(zip(self.treats, self.rows, strict=True)):
            is_used = place in state.treats_used
            is_on_offer = not is_used and self.can_pay(place, state, pantry)
            rounded(painter, row, RAISED if is_on_offer else INK)
            if place == self.chosen:
                rounded(painter, row, ACCENT, line=2)
            _draw_treat(painter, treat, row, alpha=1 if is_on_offer else _FADED)
            if is_used:
                text(painter, tr("Used"), row.right - _PADDING, row.y, size=18, align="right", width=_PRICE_WIDTH)
            else:
                self._draw_price(painter, treat, row, left)

    def _left_in(self, pantry: Mapping[str, int], state: State) -> dict[str, int]:
        bill = bill_of(self._board, state)
        return {ref: max(0, pantry.get(ref, 0) - bill[ref]) for ref in self._board.resource_refs}

    def _draw_price(self, painter: Painter, treat: paddletail.Mechanic, row: Rect, left: Mapping[str, int]) -> None:
        board = self._board
        for line, (ref, count) in enumerate(treat.cost.items()):
            y = row.y + _PRICE_PITCH * (line - (len(treat.cost) - 1) / 2)
            resource = board.resources[board.resource_refs.index(ref)]
            picture = painter.sprite(resource.art, _PRICE_PITCH, tint=resource.tint)
            painter.put(picture, row.right - _PRICE_PICTURE_X, y)
            price = tr("{cost} (have {stock})", cost=number_text(count), stock=number_text(left[ref]))
            colour = GOOD if left[ref] >= count else DANGER
            x = row.right - _PADDING
            text(painter, price, x, y, size=16, colour=colour, face="bold", align="right", width=_PRICE_WIDTH)


def _draw_treat(painter: Painter, treat: paddletail.Mechanic, row: Rect, *, alpha: float) -> None:
    if treat.art:
        picture = painter.sprite(treat.art, min(_PICTURE_SIZE, row.height))
        painter.put(picture, row.left + _PICTURE_X, row.y, alpha=alpha)
    left = row.left + _WORDS_LEFT
    y = row.top + _NAME_DROP
    text(painter, translated(treat.title), left, y, size=20, face="title", align="left", width=_WORDS_WIDTH)
    box = Rect(left, row.top + _ABOUT_DROP, _WORDS_WIDTH, max(1, row.height - _ABOUT_DROP))
    paragraph(painter, translated(treat.about), box, size=15, colour=MUTED, align="left")
