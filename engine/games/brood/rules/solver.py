"""A shortest win, or a proof that there is none: A* over packed positions."""

import gc
import time
from collections import defaultdict
from collections.abc import Generator
from typing import TypeVar

from engine.core.parts import Solution as Solution
from engine.games.brood.rules.board import Bird, Board, Nests, Position
from engine.games.brood.rules.flights import flights, legal, move_text
from engine.games.brood.rules.lower_bounds import NEVER, Powers, Prospects, powers_of
from engine.games.brood.rules.turn import take_turn

T = TypeVar("T")

MEMORY = 300 * 2**20
"""The search gives up when it reckons to hold this many bytes, which keeps the process under 500 MB."""

_SETTING_BITS = 22
_BREATH = 16
"""How many positions are expanded between two chances to stop."""


Search = Generator[int, None, Solution]
"""Yields how many positions it has seen, so that its caller can stop it or spread it over frames."""


def search(board: Board, position: Position, moves_left: int | None, most_positions: int = 10**9) -> Search:
    """Looks for a shortest win from a position, in at most `moves_left` moves."""
    return _Solver(board).run(position, NEVER - 1 if moves_left is None else moves_left, most_positions)


def finish(work: Generator[object, None, T], seconds: float) -> T | None:
    """Runs a search for a time, and gives its result if it has ended."""
    deadline = time.monotonic() + seconds
    gc.disable()  # A search makes no cycles, and the collector would walk its tables again and again.
    try:
        while True:
            next(work)
            if time.monotonic() >= deadline:
                return None
    except StopIteration as stop:
        result: T = stop.value
        return result
    finally:
        gc.enable()


def solve(board: Board, seconds: float) -> Solution:
    """The answer for a level from its start."""
    return finish(search(board, board.start, board.spec.max_moves), seconds) or Solution("timeout")


class _Setting:
    """All of a position but where its birds stand. Many positions share one, and what is known of it."""

    __slots__ = ("barred", "bounds", "hatched", "mask", "nested", "nests", "number", "prospects")

    def __init__(self, number: int, board: Board, nests: Nests, hatched: int, prospects: Prospects) -> None:
        self.number, self.nests, self.hatched, self.prospects = number, nests, hatched, prospects
        self.nested, self.barred = frozenset(cell for cell, _ in nests), board.barred(nests) or ()
        self.mask = sum(1 << cell for cell in self.nested)
        self.bounds: dict[int, tuple[int, int]] = {}

    def bound(self, occupied: int) -> tuple[int, int]:
        sat_on = occupied & self.mask
        if sat_on not in self.bounds:
            self.bounds[sat_on] = self.prospects.bound(sat_on)
        return self.bounds[sat_on]


class _Solver:
    """A position is one integer: its setting's number, then a field for each bird that is on the board."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.cell_bits = len(board.active).bit_length()
        self.bird_bits = self.cell_bits + (4 * len(board.birds) + 4).bit_length()
        self.settings: list[_Setting] = []
        self.known: dict[tuple[Nests, int, int], _Setting] = {}
        self.powers: dict[tuple[int, frozenset[int]], Powers] = {}
        self.birds: dict[int, Bird] = {}
        self.quiet = [not (bird.on_leave or bird.on_land) for bird in board.birds]
        self.held = 0

    def pack(self, position: Position) -> tuple[int, _Setting, int]:
        """A position's key, its setting, and a mask of the cells that hold birds."""
        key = crew = occupied = 0
        for kind, cell, facing in reversed(position[0]):
            if cell >= 0:
                look = 4 * kind + facing
                key = key << self.bird_bits | (look + 1) << self.cell_bits | cell
                crew |= 1 << look
                occupied |= 1 << cell
        setting = self.known.get((position[1], position[2], crew)) or self.new_setting(position, crew)
        return key << _SETTING_BITS | setting.number, setting, occupied

    def new_setting(self, position: Position, crew: int) -> _Setting:
        board, (birds, nests, hatched) = self.board, position
        present = [bird for bird in birds if bird.cell >= 0]
        eggs = frozenset(kind for _, stack in nests for kind, _ in stack)
        if (crew, eggs) not in self.powers:
            self.powers[crew, eggs] = powers_of(board, (bird.kind for bird in present), sorted(eggs))
        prospects = Prospects(board, nests, board.goal - hatched, self.powers[crew, eggs], {b.facing for b in present})
        setting = self.known[nests, hatched, crew] = _Setting(len(self.settings), board, nests, hatched, prospects)
        self.settings.append(setting)
        self.held += 1500 + sum(330 + 30 * len(stack) for _, stack in nests) + 100 * len(setting.barred)
        return setting

    def unpack(self, key: int) -> tuple[tuple[Bird, ...], int]:
        birds, occupied, mask = [], 0, (1 << self.bird_bits) - 1
        key >>= _SETTING_BITS
        while key:
            if (bird := self.birds.get(code := key & mask)) is None:
                kind, facing = divmod((code >> self.cell_bits) - 1, 4)
                bird = self.birds[code] = Bird(kind, code & (1 << self.cell_bits) - 1, facing)
            birds.append(bird)
            occupied |= 1 << bird[1]
            key >>= self.bird_bits
        return tuple(birds), occupied

    def run(self, start: Position, limit: int, most_positions: int) -> Search:
        board, quiet, bird_bits, goal = self.board, self.quiet, self.bird_bits, self.board.goal
        if start.hatched >= goal:
            return Solution("solved")
        key, setting, occupied = self.pack(start)
        seen: dict[int, tuple[int, int]] = {key: (0, -1)}
        """For each position: the fewest moves that reach it, and from where."""
        waiting: defaultdict[int, list[int]] = defaultdict(list)
        """Positions by the least length of a win through them."""
        done: dict[int, int] = {}
        waiting[setting.bound(occupied)[0]].append(key)
        work = 0
        while waiting and (length := min(waiting)) <= limit:
            batch = waiting[length]
            while batch:
                key = batch.pop()
                made = seen[key][0]
                setting = self.settings[key & (1 << _SETTING_BITS) - 1]
                birds, occupied = self.unpack(key)
                # With no move to spare, only a landing on fresh eggs can lead to a win of this length.
                hurried = made + setting.bound(occupied)[1] > length
                if done.get(key) == 2 * made + hurried or done.get(key) == 2 * made:
                    continue
                done[key] = 2 * made + hurried
                if hurried and length < limit:
                    waiting[length + 1].append(key)
                position, nested, came = (
                    Position(birds, setting.nests, setting.hatched),
                    setting.nested,
                    (made + 1, key),
                )
                sitting, moved_bound = occupied & setting.mask, None
                for flight in flights(board, birds, nested, setting.barred):
                    number, target = flight
                    if target not in nested:
                        if hurried:
                            continue
                        if number >= 0 and quiet[birds[number][0]] and not sitting & ~(1 << birds[number][1]):
                            # Nothing happens but the flight.
                            child = key + (target - birds[number][1] << _SETTING_BITS + bird_bits * number)
                            moved_bound = moved_bound or setting.bound(0)[0]
                            if made + 1 + moved_bound <= limit and (child not in seen or seen[child][0] > made + 1):
                                seen[child] = came
                                waiting[max(length, made + 1 + moved_bound)].append(child)
                            continue
                    after, lost = take_turn(board, position, flight)
                    if lost:
                        continue
                    if after[2] >= goal:
                        return Solution("solved", self.line(start, seen, key))
                    if made + 1 < limit:
                        child, reached, standing = self.pack(after)
                        if child not in seen or seen[child][0] > made + 1:
                            least = made + 1 + reached.bound(standing)[0]
                            if least <= limit:
                                seen[child] = came
                                waiting[max(length, least)].append(child)
                    work += len(birds) // 8
                    if work >= 8 * _BREATH:  # On a crowded board even one position is a long job.
                        work = 0
                        if self.full(seen, done, key):
                            return Solution("timeout")
                        yield len(seen)
                work += 8
                if work >= 8 * _BREATH:
                    work = 0
                    if len(seen) > most_positions or self.full(seen, done, key):
                        return Solution("timeout")
                    yield len(seen)
            del waiting[length]
        return Solution("unsolvable")

    def full(self, seen: dict[int, tuple[int, int]], done: dict[int, int], key: int) -> bool:
        return self.held + len(seen) * (130 + key.bit_length() // 7) + len(done) * 130 > MEMORY

    def line(self, position: Position, seen: dict[int, tuple[int, int]], key: int) -> tuple[str, ...]:
        """The moves that lead to a position, and the one that wins from it."""
        keys: list[int | None] = [None]
        while seen[key][1] >= 0:
            keys.append(key)
            key = seen[key][1]
        moves = []
        for wanted in reversed(keys):
            for flight in legal(self.board, position):
                after, lost = take_turn(self.board, position, flight)
                if not lost and (after.hatched >= self.board.goal if wanted is None else self.pack(after)[0] == wanted):
                    moves.append(move_text(self.board, position, flight))
                    position = after
                    break
        return tuple(moves)
