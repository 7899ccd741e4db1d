"""One turn of Brood: fly, land, brood. Play and the solver both run this."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, assert_never

from engine.games.brood.rules.board import NOWHERE, Bird, Board, Egg, Position
from engine.games.brood.rules.flights import Flight
from schemas.brood import Become, BreakEggs, ChangeEggs, Effect, Lay, Leave, Lose, PushEggs, TakeEggs, Turn

What = Literal["flew", "pushed", "laid", "broke", "changed", "turned", "left", "brooded", "blocked", "hatched", "lost"]


_FULLEST_NEST = 256
"""Nothing is laid on a stack this high, or eggs that lay eggs would double at every turn."""


class Beat(NamedTuple):
    """One thing that happened in a turn, and the position just after it."""

    what: What
    bird: int
    cell: int
    to: int
    eggs: tuple[Egg, ...]
    after: Position


def take_turn(board: Board, before: Position, flight: Flight, beats: list[Beat] | None = None) -> tuple[Position, str]:
    """The position after a legal move, and why the game is lost, if it is."""
    turn = _Turn(board, before, beats)
    if flight[0] >= 0:
        turn.fly(*flight)
    for number in range(len(before.birds)):
        if turn.birds[number][1] in turn.nests:
            turn.brood(number)
    return turn.position(), turn.lost


class _Turn:
    __slots__ = ("beats", "birds", "board", "carried", "hatched", "lost", "nests")

    def __init__(self, board: Board, position: Position, beats: list[Beat] | None) -> None:
        self.board, self.beats = board, beats
        self.birds, self.nests, self.hatched = list(position[0]), dict(position[1]), position[2]
        self.carried: tuple[Egg, ...] = ()
        self.lost = ""

    def position(self) -> Position:
        return Position(tuple(self.birds), tuple(sorted(self.nests.items())), self.hatched)

    def tell(self, what: What, number: int, cell: int, to: int = NOWHERE, eggs: tuple[Egg, ...] = ()) -> None:
        if self.beats is not None:
            self.beats.append(Beat(what, number, cell, to, eggs, self.position()))

    def fly(self, number: int, target: int) -> None:
        kinds = self.board.birds
        if effects := kinds[self.birds[number][0]].on_leave:
            self.act(number, effects)
        kind, cell, facing = self.birds[number]
        self.birds[number] = Bird(kind, target, facing)
        if self.carried:
            self.add(target, self.carried)
        self.tell("flew", number, cell, target, self.carried)
        if kinds[kind].on_land:
            self.act(number, kinds[kind].on_land)

    def brood(self, number: int) -> None:
        board, cell = self.board, self.birds[number][1]
        index, left = 0, len(self.nests[cell])
        # Eggs laid in the meantime lie after these, and are not brooded yet.
        while left and self.birds[number][1] == cell:
            left -= 1
            stack, bird = self.nests[cell], self.birds[number][0]
            kind, turns = stack[index]
            if kind not in board.ignored[bird]:
                self.nests[cell] = (*stack[:index], (kind, turns - 1 if turns else 0), *stack[index + 1 :])
                if turns > 1:
                    self.tell("brooded", number, cell, eggs=(stack[index],))
                effects = board.eggs[kind].on_brood + board.birds[bird].on_brood
                if effects and not self.act(number, effects, index):
                    continue
                if turns <= 1 and self.birds[number][1] == cell and self.hatch(number, index):
                    continue
            index += 1

    def hatch(self, number: int, index: int) -> bool:
        board, (bird, cell, facing) = self.board, self.birds[number]
        egg = self.nests[cell][index]
        kind, chick, to = board.eggs[egg[0]], board.chicks[egg[0]], NOWHERE
        if not kind.hatches:
            return False
        if chick is not None:
            to = board.faced[cell][facing]
            if to < 0 or any(other[1] == to for other in self.birds):
                self.tell("blocked", number, cell, to, (egg,))
                return False
            self.birds.append(Bird(chick, to, facing))
        self.take(cell, index, 1)
        self.hatched += 1
        self.tell("hatched", number, cell, to, (egg,))
        if effects := kind.on_hatch + board.birds[bird].on_hatch:
            self.act(number, effects, NOWHERE)
        return True

    def add(self, cell: int, eggs: tuple[Egg, ...]) -> None:
        if eggs:
            self.nests[cell] = self.nests.get(cell, ()) + eggs

    def take(self, cell: int, first: int, count: int | None) -> tuple[Egg, ...]:
        stack = self.nests.pop(cell, ())
        end = len(stack) if count is None else first + count
        self.add(cell, stack[:first] + stack[end:])
        return stack[first:end]

    def act(self, number: int, effects: Sequence[Effect], egg: int | None = None) -> bool:
        """Applies effects, and says whether the brooded `egg` is still there. A hatched one is NOWHERE."""
        cell = self.birds[number][1]
        for effect in effects:
            bird = self.birds[number]
            match effect:
                case TakeEggs():
                    self.carried += self.take(cell, 0, effect.count)
                case PushEggs():
                    if (to := self.board.faced[cell][bird.facing]) >= 0 and cell in self.nests:
                        eggs = self.take(cell, 0, effect.count)
                        self.add(to, eggs)
                        self.tell("pushed", number, cell, to, eggs)
                case BreakEggs():
                    if egg != NOWHERE and cell in self.nests:
                        eggs = self.take(cell, 0, effect.count) if egg is None else self.take(cell, egg, 1)
                        egg = None if egg is None else NOWHERE
                        self.tell("broke", number, cell, eggs=eggs)
                case ChangeEggs():
                    if egg != NOWHERE and (stack := self.nests.get(cell)):
                        meant = range(effect.count or len(stack)) if egg is None else (egg,)
                        into = self.board.egg_number[effect.into]
                        self.nests[cell] = tuple((into, e[1]) if n in meant else e for n, e in enumerate(stack))
                        self.tell("changed", number, cell)
                case Lay():
                    to = self.board.offset(cell, *effect.at)
                    if to >= 0 and self.board.active[to] and len(self.nests.get(to, ())) < _FULLEST_NEST:
                        self.add(to, ((self.board.egg_number[effect.egg], effect.turns),))
                        self.tell("laid", number, to)
                case Turn():
                    self.birds[number] = bird._replace(facing=(bird.facing + effect.quarters) % 4)
                    self.tell("turned", number, cell)
                case Become():
                    self.birds[number] = bird._replace(kind=self.board.bird_number[effect.bird])
                    self.tell("changed", number, cell)
                case Leave():
                    self.birds[number] = bird._replace(cell=NOWHERE)
                    self.tell("left", number, cell)
                case Lose():
                    self.lost = self.lost or effect.reason or "Lost"
                    self.tell("lost", number, cell)
                case _:
                    assert_never(effect)
        return egg != NOWHERE
