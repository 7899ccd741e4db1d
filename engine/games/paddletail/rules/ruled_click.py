"""A click in a level that has rules of its own: the usual steps, with triggers between them, and then judging."""

from engine.core.words import phrase
from engine.games.paddletail.rules import dealing, foraging
from engine.games.paddletail.rules.blocks import foot_of, join_those_that_touch, plan_fall
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.events import Changed, Clicked, Dealt, Event, Fell
from engine.games.paddletail.rules.readings import CELLS_SCANNED_IN_A_STEP, Pair, still_there
from engine.games.paddletail.rules.results import NO_SET, tally_of
from engine.games.paddletail.rules.state import GAP, NOTHING, State
from engine.games.paddletail.rules.world import PaddletailWorld
from engine.rules import phases
from engine.rules.world import Book, Frame
from schemas.paddletail_language import TILE

_BASKET_IS_FULL = phrase("The basket is full")
_NOTHING_TO_CLICK = phrase("Nothing is left to click")
_MOST_ROUNDS = 5 * foraging.LAST_COMBO
"""Of falling, reaching the bottom and gathering. Rules that keep a board from settling for longer are a loop."""
_TRIGGERS_OF_A_FALL = ("on_turn", "on_fall", "on_appear", "on_bottom")
_TRIGGERS_OF_ANY_CLICK = ("on_click", "on_turn", "on_move")


def start(world: PaddletailWorld) -> None:
    """Runs `on_start` on a board that has been laid. A set that then shows waits for the first click."""
    join_those_that_touch(world.board, world.tiles)
    phases.start(world)
    settle(world, gathers=False)
    _note_judgement(world, phases.judge(world, cannot_go_on=_no_click(world), at_start=True))


def watched_click(board: Board, book: Book, state: State, cell: int) -> foraging.Click:
    """Makes a legal click, with its events."""
    events: list[Event] = []
    return foraging.Click(events, click(PaddletailWorld(board, book, state, events), cell))


def click(world: PaddletailWorld, cell: int) -> bool:
    """Makes a legal click, and says whether it gathered a set."""
    state = world.state
    pieces_before = len(state.basket)
    state.clicks += 1
    phases.begin_move(world.book, state.rules)
    world.note(Clicked(cell, tally_of(world.board, state)))
    clicked = world.piece_at(world.tiling.place(cell), TILE)
    press(world, cell)
    settle(world)
    at_rest = (state.tiles.copy(), state.rules.changes)
    phases.end_move(world, clicked, {"sets": world.sets_gathered, "gathered": len(state.basket) - pieces_before})
    if world.is_stirred or world.arrivals or (state.tiles, state.rules.changes) != at_rest:
        settle(world)
    _judge(world)
    return world.sets_gathered > 0


def use_treat(world: PaddletailWorld, treat: int) -> None:
    """Runs one treat's `on_use`. It is no click, so no `on_move` follows."""
    world.state.treats_used += (treat,)
    world.run(world.book.general["on_use"][treat], Frame(world))
    settle(world)
    _judge(world)


def press(world: PaddletailWorld, cell: int) -> None:
    """What a click does at once: all that its terrain does, and then `on_click`."""
    board = world.board
    listeners = world.listeners("on_click", [cell])
    if foraging.clears_its_row(board, world.state, cell):
        world.gather_cells(board.gatherable(world.tiles, board.tiling.row_of(cell)))
    elif board.turning[world.tiles[cell].terrain]:
        world.turn(foraging.draw_pattern(board, world.state, cell), cause="click")
    for pair in listeners.values():
        world.announce("on_click", pair, {})


def settle(world: PaddletailWorld, *, gathers: bool = True) -> None:
    """Gaps close first, then what has come to the bottom acts, and then sets go, until the board is at rest."""
    rounds = 0
    while True:
        rounds += 1
        if rounds == _MOST_ROUNDS:
            world.steps_left = min(0, world.steps_left)  # The next effect to act is then named as the loop.
        if world.is_stirred:
            _close_gaps(world)
        elif world.arrivals:
            _announce_the_bottom(world)
        elif not (gathers and _gather_sets(world)):
            return


def _gather_sets(world: PaddletailWorld) -> bool:
    """Gathers each set that shows, unless the rules of an earlier one have broken it. Says whether there was any."""
    board = world.board
    if not board.spec.gathers_sets or world.combo >= foraging.LAST_COMBO:
        return False
    showing = [tile.resource for tile in world.tiles if tile.up]
    sets = [kind for kind in dict.fromkeys(showing) if kind != NOTHING and showing.count(kind) >= board.sets[kind]]
    for resource in sets:
        cells = [cell for cell, tile in enumerate(world.scan()) if tile.up and tile.resource == resource]
        if (overfill := len(cells) - world.board.sets[resource]) >= 0:
            world.gather_cells(cells, overfill=overfill)
    if sets and world.combo > 0:
        world.state.meter += world.board.rules.combo_meter
    return bool(sets)


def _close_gaps(world: PaddletailWorld) -> None:
    if world.has_lost_tiles:
        world.combo += 1
    world.is_stirred = False
    world.has_lost_tiles = False
    spec = world.board.spec
    gaps = [cell for cell, tile in enumerate(world.scan()) if tile.terrain == GAP.terrain]
    if gaps and spec.falls:
        _fall(world)
    elif gaps and spec.refills:
        dealing.drop_in(world.board, world.state, gaps)
        world.note(Changed({cell: world.tiles[cell] for cell in gaps}, TILE))
        world.announce_new(gaps, cause="drop")


def _fall(world: PaddletailWorld) -> None:
    board = world.board
    tiles = world.tiles
    width = board.tiling.columns
    moves, open_cells, effort = plan_fall(board, tiles)
    world.steps_left -= effort // CELLS_SCANNED_IN_A_STEP
    rows_fallen = {end: (end - start) // width for start, end in moves}
    for start, end in moves:
        tile = tiles[start]
        tiles[end] = tile if board.one_sided[tile.terrain] else tile.turned(rows_fallen[end])
        tiles[start] = GAP
    world.note_tiles_moved(moves)
    refilled = open_cells if board.spec.refills else []
    rows_above = {cell: -height for column in refilled for height, cell in enumerate(column, start=1)}
    new_cells = sorted(rows_above)
    dealing.drop_in(board, world.state, new_cells)
    if came := {end: start // width for start, end in moves} | rows_above:
        world.note(Fell(came, tuple(tiles)))
    _announce_fall(world, rows_fallen, new_cells)


def _announce_fall(world: PaddletailWorld, rows_fallen: dict[int, int], new_cells: list[int]) -> None:
    if not any(map(world.book.listens, _TRIGGERS_OF_A_FALL)):
        return
    fallen = sorted(rows_fallen)
    odd_falls = (cell for cell in fallen if rows_fallen[cell] % 2 == 1)
    turned = world.listeners("on_turn", world.board.two_sided(world.tiles, odd_falls))
    landed = world.listeners("on_fall", fallen)
    appeared = world.listeners("on_appear", new_cells)
    world.arrivals.update(dict.fromkeys(new_cells, TILE))
    world.announce_to_those_left("on_turn", turned.values(), {"cause": "fall"})
    for cell, pair in landed.items():
        world.announce("on_fall", still_there(pair), {"length": rows_fallen[cell], "direction": "south"})
    world.announce_to_those_left("on_appear", appeared.values(), {"cause": "drop"})


def _announce_the_bottom(world: PaddletailWorld) -> None:
    arrivals = world.arrivals
    world.arrivals = {}
    if not world.book.listens("on_bottom"):
        return
    columns = {cell % world.tiling.columns for cell in arrivals}
    feet = (foot_of(world.board, world.tiles, column) for column in sorted(columns))
    arrived = world.listeners("on_bottom", [cell for cell in feet if cell is not None and cell in arrivals])
    pairs = []
    blocks = set()
    for cell, pair in arrived.items():
        block = world.tiles[cell].block
        is_new_tile = arrivals[cell] == TILE and not (block and block in blocks)
        pairs.append(pair if is_new_tile else Pair(None, pair.resource))
        blocks.add(block)
    world.announce_to_those_left("on_bottom", pairs, {})


def _judge(world: PaddletailWorld) -> None:
    """A board with no set is dealt again, if the game goes on at all."""
    judgement = phases.judge(world, cannot_go_on=_BASKET_IS_FULL if world.done() else "")
    if judgement.status == "playing":
        if dealing.is_stuck(world.board, world.tiles):
            _deal_again(world)
            judgement = phases.judge(world, cannot_go_on=_why_play_stops(world))
        elif reason := _no_click(world):
            judgement = phases.Judgement("lost", reason)
    _note_judgement(world, judgement)


def _deal_again(world: PaddletailWorld) -> None:
    board = world.board
    cells = board.dealable(world.tiles, board.cells)
    if not cells or not board.spec.refills or dealing.drops_left(board, world.state):
        return
    world.note_tiles_going(cells)
    dealing.deal(board, world.state)
    world.note(Dealt(tuple(world.tiles)))
    world.announce_new(cells, cause="deal")
    settle(world)


def _why_play_stops(world: PaddletailWorld) -> str:
    if world.done():
        return _BASKET_IS_FULL
    if dealing.is_stuck(world.board, world.tiles) and not _may_rules_help(world):
        return NO_SET
    return _no_click(world)


def _no_click(world: PaddletailWorld) -> str:
    clickable = world.board.clickable
    for tile in world.tiles:
        if clickable[tile.terrain]:
            return ""
    return _NOTHING_TO_CLICK


def _may_rules_help(world: PaddletailWorld) -> bool:
    """Whether another click could still set off a rule that changes the board."""
    if "pieces" not in world.book.writes:
        return False
    return any(world.listeners(trigger, world.board.cells) for trigger in _TRIGGERS_OF_ANY_CLICK)


def _note_judgement(world: PaddletailWorld, judgement: phases.Judgement) -> None:
    world.state.status = judgement.status
    world.rules.reason = judgement.reason
