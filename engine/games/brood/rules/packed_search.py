"""A shortest win in a level with no rules but classic ones: A* over packed positions.

A seed's generated puzzle depends on which win this finds, and on how many positions it sees first. So neither may
change, and what makes the search quicker is in `quick_search`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from engine.core.jobs import Work
from engine.core.parts import Solution
from engine.games.brood.rules.board import Board
from engine.games.brood.rules.flights import bird_flights, legal, move_text
from engine.games.brood.rules.packed_positions import SETTING_BITS, Key, Packer, Setting
from engine.games.brood.rules.positions import WAIT, AnyPosition, Flight, Position
from engine.games.brood.rules.remembered_turns import RememberedTurns
from engine.games.brood.rules.turn import take_turn

_ENTRY_BYTES = 130
_KEY_BITS_TO_A_BYTE = 7

_POSITION_EFFORT = 8
"""The effort of expanding a position. On a crowded board each turn adds to it: one for this many birds."""
_EFFORT_BETWEEN_PAUSES = 16 * _POSITION_EFFORT

_NO_PARENT = -1


class PackedSearch:
    """Positions wait in batches, by the least length of a win through them. The shortest batch is expanded first."""

    packer_type = Packer

    def __init__(
        self, board: Board, start: AnyPosition, *, limit: int, most_positions: int, may_hold: Callable[[int], bool]
    ) -> None:
        self.board = board
        self.start = start
        self.limit = limit
        self.most_positions = most_positions
        self.may_hold = may_hold
        self.packer = self.packer_type(board)
        self.turns = RememberedTurns(board)
        self.is_quiet = [not (bird.on_leave or bird.on_land) for bird in board.birds]
        """For each kind of bird, whether its flights set nothing off."""
        self.seen: dict[Key, tuple[int, Key]] = {}
        """For each position: the fewest moves that reach it, and from where."""
        self.waiting: defaultdict[int, list[Key]] = defaultdict(list)
        self.expanded: dict[Key, int] = {}
        """For each position: the moves that had reached it when it was last expanded. See `is_new_work`."""
        self.length = 0
        """That of the batch in hand. No win is shorter."""
        self.effort = 0

    def find_answer(self) -> Work[int, Solution]:
        if self.start.hatched >= self.board.goal:
            return Solution("solved")
        key, setting, occupied = self.packer.pack(self.start)
        self.seen[key] = (0, _NO_PARENT)
        self.waiting[setting.bound(occupied).turns].append(key)
        while self.waiting and min(self.waiting) <= self.limit:
            self.length = min(self.waiting)
            if answer := (yield from self.expand_batch(self.waiting[self.length])):
                return answer
            del self.waiting[self.length]
        return Solution("unsolvable")

    def expand_batch(self, batch: list[Key]) -> Work[int, Solution | None]:
        """Empties a batch, which may grow meanwhile. Gives an answer if that ends the search."""
        while batch:
            if answer := (yield from self.expand(batch.pop())):
                return answer
        return None

    def expand(self, key: Key) -> Work[int, Solution | None]:
        """Tries a position's moves. Gives an answer if that ends the search."""
        board = self.board
        made, _ = self.seen[key]
        birds, setting, occupied = self.packer.unpack(key)
        # With no move to spare, only a landing on fresh eggs can lead to a win of this length.
        hurried = made + setting.bound(occupied).if_idle > self.length
        has_tried_eggs = self.expanded.get(key) == ~made
        if not self.is_new_work(key, made, hurried=hurried):
            return None
        position = Position(birds, setting.nests, setting.hatched)
        route = (made + 1, key)
        moves: Iterable[Flight]
        if hurried:
            moves = self.landings_on_eggs(position, setting)
        else:
            moves = self.eventful_moves(position, setting, occupied, route, with_eggs=not has_tried_eggs)
        if moves:
            self.turns.set_to(position, idle=occupied & ~setting.nest_mask)
        for flight in moves:
            after = self.turns.after(flight)
            if after is None:
                continue
            if after.hatched >= board.goal:
                return Solution("solved", self.winning_line(key))
            if made + 1 < self.limit:
                self.reach(after, route)
            self.effort += len(birds) // _POSITION_EFFORT
            if self.effort >= _EFFORT_BETWEEN_PAUSES and not (yield from self.pause(key)):
                return Solution("timeout")
        self.effort += _POSITION_EFFORT
        if self.effort < _EFFORT_BETWEEN_PAUSES:
            return None
        may_go_on = len(self.seen) <= self.most_positions and (yield from self.pause(key))
        return None if may_go_on else Solution("timeout")

    def is_new_work(self, key: Key, made: int, *, hurried: bool) -> bool:
        """Notes that a position is being expanded, unless that has been done. One that is hurried waits again."""
        in_full = made
        in_part = ~made  # One integer says both how and when, to save memory.
        now = in_part if hurried else in_full
        if self.expanded.get(key) in (in_full, now):
            return False
        self.expanded[key] = now
        if hurried and self.length < self.limit:
            self.waiting[self.length + 1].append(key)
        return True

    def landings_on_eggs(self, position: Position, setting: Setting) -> list[Flight]:
        nested = setting.nested
        flights = bird_flights(self.board, position.birds, nested, setting.barred, toward=setting.nest_mask)
        return [(number, target) for number, target in flights if target in nested]

    def eventful_moves(
        self, position: Position, setting: Setting, occupied: int, route: tuple[int, Key], *, with_eggs: bool
    ) -> Iterator[Flight]:
        """The moves that need a whole turn. A flight after which nothing happens is dealt with here, on the key alone.

        Most flights are such, which is why this loop is dense.
        """
        made, key = route
        birds = position.birds
        seen = self.seen
        nested = setting.nested
        bird_bits = self.packer.bird_bits
        sat_on = occupied & setting.nest_mask
        leaves_all_still = [self.is_quiet[kind] and not sat_on & ~(1 << cell) for kind, cell, _ in birds]
        least = None
        for flight in bird_flights(self.board, birds, nested, setting.barred):
            number, target = flight
            if target in nested or not leaves_all_still[number]:
                if with_eggs or target not in nested:
                    yield flight
                continue
            least = least or max(self.length, made + setting.bound(occupied=0).turns)
            child = key + ((target - birds[number].cell) << (SETTING_BITS + bird_bits * number))
            if least <= self.limit and (child not in seen or seen[child][0] > made):
                seen[child] = route
                self.waiting[least].append(child)
        if self.board.spec.allow_wait:
            yield WAIT

    def reach(self, position: AnyPosition, route: tuple[int, Key]) -> None:
        """Has a position wait, if this is the quickest route to it so far and a win may still lie beyond."""
        made, _ = route
        key, setting, occupied = self.packer.pack(position)
        known = self.seen.get(key)
        if known is None or known[0] > made:
            least = made + setting.bound(occupied).turns
            if least <= self.limit:
                self.seen[key] = route
                self.waiting[max(self.length, least)].append(key)

    def pause(self, key: Key) -> Work[int, bool]:
        """Gives the caller a chance to stop. Says whether there is memory to go on, if keys are the size of this."""
        self.effort = 0
        seen_bytes = len(self.seen) * (_ENTRY_BYTES + key.bit_length() // _KEY_BITS_TO_A_BYTE)
        if not self.may_hold(self.packer.bytes_held + seen_bytes + self.entries_held() * _ENTRY_BYTES):
            return False
        yield len(self.seen)
        return True

    def entries_held(self) -> int:
        """Besides those of `seen`."""
        return len(self.expanded)

    def free_some(self, count: int) -> None:
        self.packer.forget_settings(count)
        for table in (self.seen, self.expanded):
            for _ in range(min(len(table), count)):
                table.popitem()

    def winning_line(self, last: Key) -> tuple[str, ...]:
        """The moves that lead to a position, and the one that wins from it."""
        keys = []
        _, parent = self.seen[last]
        while parent != _NO_PARENT:
            keys.append(last)
            last = parent
            _, parent = self.seen[last]
        position = self.start
        line = []
        for wanted in (*reversed(keys), None):
            move, position = self.move_to(position, wanted)
            line.append(move)
        return tuple(line)

    def move_to(self, position: AnyPosition, wanted: Key | None) -> tuple[str, AnyPosition]:
        """The first move that leads to a key, or with none to a win; and the position after it."""
        for flight in legal(self.board, position):
            after, lost = take_turn(self.board, position, flight)
            if not lost and self.is_wanted(after, wanted):
                return move_text(self.board, position, flight), after
        raise AssertionError("the search came this way")

    def is_wanted(self, position: AnyPosition, wanted: Key | None) -> bool:
        if wanted is None:
            return position.hatched >= self.board.goal
        key, _, _ = self.packer.pack(position)
        return key == wanted
