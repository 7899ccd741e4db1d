"""The legend of sets, in the right margin: what each resource is worth, and how many of it show."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from engine.art.palette import ACCENT, DANGER, GOOD, MUTED, RAISED, rgb
from engine.core.words import number_text, tr
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.state import NOTHING, ROTTEN, SPOILED, Tile
from engine.games.paddletail.view.rooms import LEGEND_FRAME_HEIGHT, RIGHT_MARGIN, SET_ROW_HEIGHT
from engine.games.paddletail.view.tile_drawing import TileDrawing
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, gauge, slab, text
from schemas.base import Definition
from schemas.paddletail_language import QUALITY_WORDS

_MOST_ROWS = 24
_HEADING_Y = RIGHT_MARGIN.top + 21
_HEADING_LEFT = RIGHT_MARGIN.left + 16
_HEADING_RIGHT = RIGHT_MARGIN.right - 14
_HEADINGS_WIDTH = 210
_EACH_WIDTH = 80
_ROWS_TOP = RIGHT_MARGIN.top + 36
_ROW_GAP = 4

_PIECE_X = RIGHT_MARGIN.left + 32
_COUNT_RIGHT = RIGHT_MARGIN.right - 48
_VALUE_RIGHT = RIGHT_MARGIN.right - 16
_FIRST_PIP_X = RIGHT_MARGIN.left + 64
_QUALITY_WIDTH = 120
_PIP_SIZE = 12
_PIP_PITCH = 13
_MOST_PIPS = 8
"""A larger set gets a gauge."""
_GAUGE = Rect(left=RIGHT_MARGIN.left + 58, top=-5, width=100, height=10)
"""Its top is from the middle of its row."""


def resources_of(board: Board, *, has_rules: bool) -> list[int]:
    """Those that a level's sets are made of, the most valuable first."""
    written = (tile.resource for tile in board.written + board.drops)
    used = {*board.resource_odds, *board.rare_odds, *written} - {NOTHING}
    if has_rules:  # Any other that it names, a rule may make.
        always_named = {*board.rules.resources, *board.spec.rares}
        used |= {kind for kind, ref in enumerate(board.resource_refs) if ref not in always_named}
    in_order = sorted(used, key=lambda kind: -board.resources[kind].value)
    return in_order[:_MOST_ROWS] if board.spec.gathers_sets else []


def bad_qualities_of(board: Board, definitions: Iterable[Definition]) -> list[int]:
    """Those that a level's pieces may have: by chance, as written, or by the rules of these definitions."""
    shares = {SPOILED: board.spec.spoiled, ROTTEN: board.spec.rotten}
    written = {tile.quality for tile in board.written + board.drops}
    made = {word for definition in definitions for word in _spoilings(definition.model_dump())}
    return [one for one, share in shares.items() if share or one in written or QUALITY_WORDS[one] in made]


def _spoilings(written: object) -> Iterator[str]:
    """The quality that each `spoil` effect in a definition gives."""
    if isinstance(written, dict):
        if written.get("do") == "spoil":
            yield written["to"]
        written = list(written.values())
    if isinstance(written, list | tuple):
        for part in written:
            yield from _spoilings(part)


class SetLegend:
    """A row for each resource of the level, the most valuable first, and then one for each kind of bad fruit."""

    def __init__(self, drawing: TileDrawing, resources: list[int], qualities: list[int], height: float) -> None:
        self._drawing = drawing
        self.resources = resources
        self._qualities = qualities
        self._rows = len(resources) + len(qualities)
        self._pitch = int(min(SET_ROW_HEIGHT, (height - LEGEND_FRAME_HEIGHT) / max(1, self._rows)))
        self._y_of = {kind: _ROWS_TOP + self._pitch * (place + 0.5) for place, kind in enumerate(self.resources)}

    def paint(self, painter: Painter, board: Board) -> None:
        """What stands still, for the backdrop."""
        if not self.resources:
            return
        slab(painter, RIGHT_MARGIN._replace(height=LEGEND_FRAME_HEIGHT + self._pitch * self._rows), radius=14)
        heading = partial(text, painter, y=_HEADING_Y, size=16, colour=MUTED, face="bold")
        used = heading(tr("Each"), _HEADING_RIGHT, align="right", width=_EACH_WIDTH)
        heading(tr("Sets showing"), _HEADING_LEFT, align="left", width=_HEADINGS_WIDTH - used)
        for kind, y in self._y_of.items():
            self._drawing.piece(painter, Tile(terrain=0, resource=kind), (_PIECE_X, y), self._pitch - _ROW_GAP)
            value = str(board.resources[kind].value)
            figures(painter, value, _VALUE_RIGHT, y, size=16, colour=ACCENT, align="right")
        for place, quality in enumerate(self._qualities, start=len(self.resources)):
            self._paint_quality(painter, board, quality, _ROWS_TOP + self._pitch * (place + 0.5))

    def _paint_quality(self, painter: Painter, board: Board, quality: int, y: float) -> None:
        sample = Tile(terrain=0, resource=self.resources[-1], quality=quality)
        self._drawing.piece(painter, sample, (_PIECE_X, y), self._pitch - _ROW_GAP)
        name = tr("Spoiled") if quality == SPOILED else tr("Rotten")
        text(painter, name, _GAUGE.left, y, size=15, face="bold", align="left", width=_QUALITY_WIDTH)
        times = f"× {number_text(board.times_value[quality])}"
        text(painter, times, _VALUE_RIGHT, y, size=16, colour=DANGER, face="bold", align="right")

    def draw(self, painter: Painter, board: Board, tiles: Sequence[Tile | None]) -> None:
        """How many of each set show now."""
        showing = Counter(tile.resource for tile in tiles if tile and tile.up)
        pip = painter.sprite("@dot", _PIP_SIZE)
        for kind, y in self._y_of.items():
            size = board.sets[kind]
            count = showing[kind]
            is_nearly_whole = count >= size - 1
            colour = GOOD if is_nearly_whole else rgb(board.resources[kind].tint)
            if size > _MOST_PIPS:
                gauge(painter, _GAUGE.moved(0, y), count / size, colour)
            else:
                for place in range(size):
                    painter.put(pip, _FIRST_PIP_X + _PIP_PITCH * place, y, colour=colour if place < count else RAISED)
            text(painter, f"{count}/{size}", _COUNT_RIGHT, y, size=15, face="bold", align="right")
