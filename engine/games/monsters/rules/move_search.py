"""What a move does on a board with holes and monsters that stay put, and which moves stand there."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from engine.core.errors import IllegalMove
from engine.core.words import phrase
from engine.games.monsters.rules.bit_grid import BitGrid, Flow
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.dealing import would_match
from engine.games.monsters.rules.geometry import direction_between
from engine.games.monsters.rules.move_patterns import CLICK, Move
from engine.games.monsters.rules.move_text import CANNOT_BE_MOVED, NO_MONSTER, objection_to
from engine.games.monsters.rules.shapes import keys_after, match_keys
from engine.games.monsters.rules.state import State
from engine.games.monsters.rules.world import MonstersWorld
from engine.rules.world import Frame


class MoveSearch:
    """It looks at a board at rest, and is good until that changes."""

    def __init__(self, board: Board, state: State, *, sees_the_ring: bool = True) -> None:
        self._world = MonstersWorld(board, state, events=None)
        self._board = board
        immovable = self._world.lacking("can_move")
        self._fixed = board.holes | immovable if immovable else board.holes
        self.keys = match_keys(board, state.kinds, state.specials)
        """What each cell matches as."""
        if board.verb == "shift" or not sees_the_ring:
            key = board.match_keys[state.next] if board.verb == "shift" else board.no_match
            for index in board.grid.ring:
                self.keys[index] = key

    def suppose(self, ring: Mapping[int, int]) -> None:
        """Takes some hidden cells to hold these kinds."""
        for index, kind in ring.items():
            self.keys[index] = self._board.match_keys[kind]

    def flows(self, move: Move) -> list[Flow]:
        """From where and to where each monster goes. They pass over holes, and over those that cannot be moved."""
        if move.way == CLICK:
            index = self._board.grid.index(*move.anchor)
            return [(index, index)] if index in self._board.grid.shows and self._is_clickable(index) else []
        return list(_flows_past(self._fixed, self._board.grid, move))

    def legal_flows(self, move: Move) -> list[Flow]:
        """The same, or raises IllegalMove if nothing would move."""
        if flows := self.flows(move):
            return flows
        if move.way == CLICK:
            raise IllegalMove(phrase("a click on that monster does nothing now"))
        grid = self._board.grid
        touched = {target for _, target in grid.flows(move)}
        if not touched:
            raise IllegalMove(objection_to(grid, move))
        anchor = grid.index(*move.anchor)
        if move.way.verb == "swap":
            picked = touched
        elif move.way.verb == "push" and anchor in self._fixed:
            picked = {anchor}
        else:
            raise IllegalMove(phrase("nothing there can be moved that way"))
        raise IllegalMove(NO_MONSTER if picked & self._board.holes else CANNOT_BE_MOVED)

    def stands(self, flows: list[Flow]) -> bool:
        """Whether a move makes a match, or a rule lets it stand without one."""
        is_a_click = len(flows) == 1 and all(source == target for source, target in flows)
        return is_a_click or self._makes_a_match(flows) or self._is_allowed_by_a_rule(flows)

    def candidates(self) -> Iterator[Move]:
        """Each move that might stand. The likeliest come first."""
        board = self._board
        tried = set()
        for move in board.finder.matching(self.keys):
            tried.add(move)
            yield move
        if board.has_clicks:
            yield from (Move(CLICK, board.places[index]) for index in board.open_cells if self._is_clickable(index))
        passes_over = self._fixed and board.verb != "swap"
        if passes_over or board.allows_squares or board.stands_if:
            yield from (move for move in board.moves if move not in tried)

    def verdicts(self) -> Iterator[tuple[Move, bool]]:
        """The same, each with whether it does."""
        return ((move, self.stands(self.flows(move))) for move in self.candidates())

    def standing_moves(self) -> Iterator[Move]:
        """The moves that stand without being false ones."""
        return (move for move, stands in self.verdicts() if stands)

    def has_a_move(self, *, may_be_false: bool) -> bool:
        """Whether play can go on."""
        if not may_be_false:
            return any(self.standing_moves())
        families = self._board.grid.all_families
        return not self._fixed or any(self.flows(move) for family in families for move in family.moves())

    def _is_clickable(self, index: int) -> bool:
        world = self._world
        if (monster := world.at(index)) is None:
            return False
        asked = self._board.clicks_if.asked_of(monster, world.special_of(monster))
        return any(holds(Frame(world, piece, piece)) for holds, piece in asked)

    def _makes_a_match(self, flows: list[Flow]) -> bool:
        board = self._board
        keys = keys_after(self.keys, flows)
        no_match = board.no_match
        for _, target in flows:
            key = keys[target]
            if key != no_match and target in board.grid.shows and would_match(board, keys, target, key):
                return True
        return False

    def _is_allowed_by_a_rule(self, flows: list[Flow]) -> bool:
        board = self._board
        world = self._world
        shows = board.grid.shows
        if not board.stands_if:
            return False
        for source, target in flows:
            if source not in shows or target not in shows or (monster := world.at(source)) is None:
                continue
            if asked := board.stands_if.asked_of(monster, world.special_of(monster)):
                facts = {"direction": direction_between(board.places[source], board.places[target])}
                other = world.at(target)
                if any(holds(Frame(world, piece, piece, other=other, facts=facts)) for holds, piece in asked):
                    return True
        return False


@lru_cache(maxsize=2048)
def _flows_past(fixed: frozenset[int], grid: BitGrid, move: Move) -> tuple[Flow, ...]:
    """It is kept, as every search of a shaped board asks about the same moves."""
    if move.way.verb == "push" and grid.index(*move.anchor) in fixed:
        return ()
    flows = grid.flows(move)
    source_of = {target: source for source, target in flows}
    passing = []
    for source, target in flows:
        if target not in fixed:
            while source in fixed:
                source = source_of[source]
            if source != target:
                passing.append((source, target))
    return tuple(passing)
