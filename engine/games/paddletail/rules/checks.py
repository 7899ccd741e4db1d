"""What makes no sense in a Paddletail level."""

from collections.abc import Iterator

from engine.core.level import Level
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.state import NOTHING, Tile
from engine.rules.checks import rule_faults
from schemas import paddletail
from schemas.faults import Fault, KeyPath, counted


def faults_in(level: Level) -> Iterator[Fault]:
    """Each fault in a level."""
    board = Board(level)
    yield from rule_faults(level)
    yield from _tile_faults(board)
    if board.spec.bottomless:
        yield from _no_way_to_win(level)
    if zero_tables := list(_zero_tables(board)):
        yield from zero_tables
        return
    loose = board.loose(board.written, board.cells) if board.written else list(board.cells)
    yield from _nothing_to_click(board)
    if board.needs_sets:
        yield from _no_set(board, len(loose))
    yield from _no_room_for_players(board, loose)
    yield from _number_faults(board)


def _no_way_to_win(level: Level) -> Iterator[Fault]:
    from engine.rules.outline import outline_level  # Most levels have no rules, and start sooner without it.

    book = outline_level(level, types=paddletail.TYPES)
    if not book.goals and "verdict" not in book.writes:
        yield Fault("this level cannot be won, as its basket never fills", "give it goals", ("bottomless",))


def _size_key(board: Board) -> KeyPath:
    return ("tiles",) if board.written else ("rows",)


def _tile_faults(board: Board) -> Iterator[Fault]:
    for cell, tile in enumerate(board.written):
        at: KeyPath = ("tiles", *board.tiling.place(cell))
        terrain = board.terrains[tile.terrain]
        if terrain.fixed and terrain.only_on_edge and not board.tiling.on_edge(cell):
            message = f"this {_name(board, tile)} is inland, and it may lie only on the edge"
            yield Fault(message, "move it to the edge", at)
        else:
            yield from _cannot_hold(board, tile, at)
    for number, tile in enumerate(board.drops):
        at = ("drops", number)
        if board.fixed[tile.terrain]:
            yield Fault(f"{_name(board, tile)} cannot be among the drops: it never drops in", "use another terrain", at)
        else:
            yield from _cannot_hold(board, tile, at)


def _cannot_hold(board: Board, tile: Tile, at: KeyPath) -> Iterator[Fault]:
    terrain = board.terrains[tile.terrain]
    if tile.resource != NOTHING and (terrain.fixed or not terrain.holds):
        yield Fault(f"{_name(board, tile)} holds nothing", "take the resource away", at, word=1)


def _name(board: Board, tile: Tile) -> str:
    return board.terrains[tile.terrain].title.lower()


def _zero_tables(board: Board) -> Iterator[Fault]:
    spec = board.spec
    resources = spec.resources if board.needs_sets else None
    tables = {"terrains": spec.terrains, "resources": resources, "rares": spec.rares or None}
    for key, table in tables.items():
        if table is not None and not any(table.values()):
            yield Fault(f"the weights of {key} are all zero", "raise at least one", (key,))


def _nothing_to_click(board: Board) -> Iterator[Fault]:
    deals_a_click = any(board.turning[kind] or board.tools[kind] for kind in board.terrain_odds)
    if board.written and not any(board.clickable[tile.terrain] for tile in board.written):
        yield Fault("this board has nothing to click", "add a tile of a terrain that can be clicked", ("tiles",))
    elif not board.terrain_odds or not (board.written or deals_a_click):
        yield Fault("these terrains leave nothing to click", "add one that turns tiles", ("terrains",))


def _no_set(board: Board, loose_tiles: int) -> Iterator[Fault]:
    if not board.resource_odds:
        yield Fault("this level has no resource", "name some", ("resources",))
        return
    smallest = min(board.sets[kind] for kind in board.resource_odds)
    if loose_tiles < smallest:
        message = f"this board of {counted(loose_tiles, 'tile')} is too small for any set: the smallest is {smallest}"
        yield Fault(message, "make it larger, or use a resource with a smaller set", _size_key(board))


def _no_room_for_players(board: Board, loose: list[int]) -> Iterator[Fault]:
    players = board.spec.players
    if players == 1:
        return
    tiling = board.tiling
    middles = (tiling.middle(*tiling.place(cell)) for cell in loose)
    wedges = {tiling.wedge_at(middle, players) for middle in middles if middle != (0, 0)}
    if len(wedges) < players:
        message = f"this board has no room for {players} players: a wedge would have no tile of its own"
        yield Fault(message, "make it larger, or have fewer players", ("players",))


def _number_faults(board: Board) -> Iterator[Fault]:
    spec = board.spec
    if spec.spoiled + spec.rotten > 1:
        yield Fault("spoiled and rotten add up to more than 1", "lower one of them", ("rotten",))
    if spec.grades and list(spec.grades) != sorted(spec.grades, reverse=board.by_clicks):
        whose = "for a harvest" if board.harvest else "here"
        hint = f"{whose} they are clicks, so give the most first" if board.by_clicks else "give the lowest first"
        yield Fault("these grade limits are out of order", hint, ("grades",))
    elif spec.grades and len(set(spec.grades)) == 1:
        hint = "give each its own; `tumblebox rate` and the editor's verdict suggest some"
        yield Fault(
            "these grade limits are all the same, so only the worst and the best grade can be earned",
            hint,
            ("grades",),
            warning=True,
        )
