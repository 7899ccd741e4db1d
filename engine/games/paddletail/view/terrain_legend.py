"""The legend of terrains, in the left margin: what a click on each turns, or what else it does."""

from functools import partial

from engine.art.palette import ACCENT, MUTED, RAISED, TEXT
from engine.core.grids import SIDES
from engine.core.words import tr, translated
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.state import Tile
from engine.games.paddletail.rules.tiling import Tiling
from engine.games.paddletail.view.rooms import TERRAIN_ROW_HEIGHT
from engine.games.paddletail.view.tile_drawing import TileDrawing
from engine.games.paddletail.view.tile_pictures import blank
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import caption, slab, text
from schemas import paddletail

_FRAME_HEIGHT = 16
"""All of the panel but its headings and rows."""
_HEADING_LEFT = 28
_HEADING_HEIGHT = 26
_LOWEST_ROW_OF_TWO_LINES = 38
_HALF_A_LINE = 8

_TILE_X = 46
_TILE_SHARE = 0.76
"""Of a row's height, as is the diagram's."""
_TITLE_LEFT = 76
_TITLE_WIDTH = 104
_NOTE_RIGHT = 250
_NOTE_GAP = 8
_NOTE_HEIGHT = 32
_DIAGRAM_X = 214
_DIAGRAM_SHARE = 0.92
_DIAGRAM_TILE = 1.15
_BY_CHANCE_ALPHA = 0.55
_QUESTION_MARK_X = 248


def paint_terrain_legend(painter: Painter, drawing: TileDrawing, kinds: list[int], room: Rect) -> None:
    """It stands still, so it belongs in the backdrop."""
    groups = groups_of(drawing.board, kinds)
    frame_height = _FRAME_HEIGHT + _HEADING_HEIGHT * len(groups)
    pitch = int(min(TERRAIN_ROW_HEIGHT, (room.height - frame_height) / len(kinds)))
    slab(painter, room._replace(height=frame_height + pitch * len(kinds)), radius=14)
    top = room.top + _FRAME_HEIGHT / 2
    for heading, members in groups.items():
        y = top + _HEADING_HEIGHT / 2
        width = _NOTE_RIGHT - _HEADING_LEFT
        text(painter, heading, _HEADING_LEFT, y, size=16, colour=MUTED, face="bold", align="left", width=width)
        top += _HEADING_HEIGHT
        for kind in members:
            _draw_row(painter, drawing, kind, y=top + pitch / 2, pitch=pitch)
            top += pitch


def groups_of(board: Board, kinds: list[int]) -> dict[str, list[int]]:
    """The terrains that have a diagram and those that have a note, each under their heading."""
    groups = {
        tr("What a click turns"): [kind for kind in kinds if _has_a_diagram(board, kind)],
        tr("Other tiles"): [kind for kind in kinds if not _has_a_diagram(board, kind)],
    }
    return {heading: members for heading, members in groups.items() if members}


def _has_a_diagram(board: Board, kind: int) -> bool:
    return bool(board.turning[kind]) and not board.terrains[kind].note


def _draw_row(painter: Painter, drawing: TileDrawing, kind: int, *, y: float, pitch: int) -> None:
    """A note goes under its title or, in a low row, beside it."""
    board = drawing.board
    terrain = board.terrains[kind]
    drawing.tile(painter, Tile(kind), (_TILE_X, y - 1), scale=_TILE_SHARE * pitch / drawing.size)
    write = partial(text, painter, x=_TITLE_LEFT, align="left")
    title = translated(terrain.title)
    note = translated(terrain.note) or _note_on(terrain)
    if _has_a_diagram(board, kind):
        write(title, y=y, size=16, face="bold", width=_TITLE_WIDTH)
        _draw_diagram(painter, terrain, y, pitch, hexes=board.tiling.hexes)
    elif pitch >= _LOWEST_ROW_OF_TWO_LINES:
        write(title, y=y - _HALF_A_LINE, size=16, face="bold", width=_NOTE_RIGHT - _TITLE_LEFT)
        write(note, y=y + _HALF_A_LINE, size=14, colour=MUTED, width=_NOTE_RIGHT - _TITLE_LEFT)
    else:
        left = _TITLE_LEFT + write(title, y=y, size=16, face="bold", width=_TITLE_WIDTH) + _NOTE_GAP
        box = Rect(left, y - _NOTE_HEIGHT / 2, _NOTE_RIGHT - left, _NOTE_HEIGHT)
        caption(painter, note, box, size=14, colour=MUTED, align="right")


def terrains_of(board: Board, *, has_rules: bool) -> list[int]:
    """Those that the level uses, with those that turn tiles first."""
    kinds = {*board.edge_odds, *(tile.terrain for tile in board.written + board.drops)}
    if has_rules:  # Any other that it names, a rule may make.
        kinds |= {kind for kind, ref in enumerate(board.terrain_refs) if ref not in board.rules.terrains}
    return sorted(kinds, key=lambda kind: not board.turning[kind])


def _note_on(terrain: paddletail.Terrain) -> str:
    if terrain.clickable:
        return tr("clears its row") if terrain.clears_row else tr("a tool")
    return tr("stays put") if terrain.fixed else tr("no click")


def _draw_diagram(painter: Painter, terrain: paddletail.Terrain, y: float, pitch: float, *, hexes: bool) -> None:
    """A tile and its neighbours, with those that a click turns lit."""
    by_chance = [offset for pattern in terrain.turns_one_of for offset in pattern]
    distances = [max(abs(down), abs(across) + 0.5) for down, across in (*terrain.turns, *by_chance)]
    tiles_across = 2 * int(max([1, *distances])) + 1
    size = _DIAGRAM_SHARE * pitch / tiles_across
    side = tiles_across + 2  # A spare ring, so that no offset falls off the board.
    tiling = Tiling(side, side, hexes)
    centre = side * side // 2
    centre_across, centre_down = tiling.middle(*tiling.place(centre))
    first = 0 if terrain.turns_itself else 1
    sure = tiling.reached(centre, terrain.turns)[first:]
    maybe = tiling.reached(centre, by_chance)[first:]
    sprite = painter.sprite(blank(hexes=hexes), size * _DIAGRAM_TILE)
    for cell in {*sure, *maybe, *tiling.reached(centre, SIDES.values())}:
        across, down = tiling.middle(*tiling.place(cell))
        at = (_DIAGRAM_X + (across - centre_across) * size, y + (down - centre_down) * size)
        if cell in sure:
            painter.put(sprite, *at, colour=TEXT if cell == centre else ACCENT)
        elif cell in maybe:
            painter.put(sprite, *at, colour=ACCENT, alpha=_BY_CHANCE_ALPHA)
        else:
            painter.put(sprite, *at, colour=RAISED)
    if by_chance:
        text(painter, "?", _QUESTION_MARK_X, y, size=18, colour=ACCENT, face="title")
