"""One turn of Brood: fly, land, brood. Play and the solver both run this."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, assert_never

from engine.games.brood.rules.board import FACINGS, NOWHERE, Bird, Board, Position, Stack
from engine.games.brood.rules.flights import NOBODY, Flight
from schemas.brood import Become, BreakEggs, ChangeEggs, Effect, Lay, Leave, Lose, PushEggs, TakeEggs, Turn

What = Literal["flew", "pushed", "laid", "broke", "changed", "turned", "left", "brooded", "blocked", "hatched", "lost"]

_FULLEST_NEST = 256
"""Nothing is laid on a stack this high, or eggs that lay eggs would double at every turn."""

_GONE = -1
"""In place of an egg's place in its stack, once it has hatched or broken."""


class Beat(NamedTuple):
    """One thing that happened in a turn, and the position just after it."""

    what: What
    bird: int
    cell: int
    to: int
    eggs: Stack
    after: Position


def take_turn(board: Board, before: Position, flight: Flight, beats: list[Beat] | None = None) -> tuple[Position, str]:
    """The position after a legal move, and why the game is lost, if it is. What happens is added to `beats`."""
    turn = _Turn(board, before, beats)
    flier, target = flight
    if flier != NOBODY:
        turn.fly(flier, target)
    for number in range(len(before.birds)):  # Chicks that are born in this turn do not brood yet.
        if turn.birds[number].cell in turn.nests:
            turn.brood(number)
    return turn.position(), turn.lost


class _Turn:
    """A position while a turn changes it. A bird is known by its number, and an egg by its place in its stack."""

    __slots__ = ("beats", "birds", "board", "brooded", "carried", "hatched", "lost", "nests")

    def __init__(self, board: Board, position: Position, beats: list[Beat] | None) -> None:
        self.board = board
        self.beats = beats
        self.birds = list(position.birds)
        self.nests = dict(position.nests)
        self.hatched = position.hatched
        self.carried: Stack = ()
        self.brooded: int | None = None
        """The one egg that effects mean. With none, they mean the eggs of the bird's cell."""
        self.lost = ""

    def position(self) -> Position:
        return Position(tuple(self.birds), tuple(sorted(self.nests.items())), self.hatched)

    def tell(self, what: What, number: int, cell: int, *, to: int = NOWHERE, eggs: Stack = ()) -> None:
        if self.beats is not None:
            self.beats.append(Beat(what=what, bird=number, cell=cell, to=to, eggs=eggs, after=self.position()))

    def fly(self, number: int, target: int) -> None:
        kinds = self.board.birds
        if on_leave := kinds[self.birds[number].kind].on_leave:
            self.act(number, on_leave)
        kind, cell, facing = self.birds[number]
        self.birds[number] = Bird(kind, target, facing)
        if self.carried:
            self.add(target, self.carried)
        self.tell("flew", number, cell, to=target, eggs=self.carried)
        if on_land := kinds[kind].on_land:
            self.act(number, on_land)

    def brood(self, number: int) -> None:
        cell = self.birds[number].cell
        place = 0
        for _ in range(len(self.nests[cell])):  # Eggs laid in the meantime lie after these, and are not brooded yet.
            if self.birds[number].cell != cell:
                return
            if self.brood_egg(number, cell, place):
                place += 1

    def brood_egg(self, number: int, cell: int, place: int) -> bool:
        """Says whether the egg is still there afterwards."""
        board = self.board
        brooder = self.birds[number].kind
        stack = self.nests[cell]
        kind, turns = stack[place]
        if kind in board.ignored[brooder]:
            return True
        warmed = (kind, turns - 1 if turns else 0)
        self.nests[cell] = (*stack[:place], warmed, *stack[place + 1 :])
        if turns > 1:
            self.tell("brooded", number, cell, eggs=(stack[place],))
        if on_brood := board.eggs[kind].on_brood + board.birds[brooder].on_brood:
            self.brooded = place
            self.act(number, on_brood)
            if self.brooded == _GONE:
                return False
        is_due = turns <= 1 and self.birds[number].cell == cell
        return not (is_due and self.hatch(number, place))

    def hatch(self, number: int, place: int) -> bool:
        """Says whether the egg could hatch."""
        board = self.board
        brooder, cell, facing = self.birds[number]
        egg = self.nests[cell][place]
        kind, _ = egg
        if not board.eggs[kind].hatches:
            return False
        chick = board.chicks[kind]
        to = NOWHERE
        if chick is not None:
            to = board.faced[cell][facing]
            if to == NOWHERE or any(other.cell == to for other in self.birds):
                self.tell("blocked", number, cell, to=to, eggs=(egg,))
                return False
            self.birds.append(Bird(chick, to, facing))
        self.take(cell, 1, first=place)
        self.hatched += 1
        self.tell("hatched", number, cell, to=to, eggs=(egg,))
        if on_hatch := board.eggs[kind].on_hatch + board.birds[brooder].on_hatch:
            self.brooded = _GONE
            self.act(number, on_hatch)
        return True

    def add(self, cell: int, eggs: Stack) -> None:
        if eggs:
            self.nests[cell] = self.nests.get(cell, ()) + eggs

    def take(self, cell: int, count: int | None, *, first: int = 0) -> Stack:
        """Removes eggs from a cell: all of them, if there is no count."""
        stack = self.nests.pop(cell, ())
        end = len(stack) if count is None else first + count
        self.add(cell, stack[:first] + stack[end:])
        return stack[first:end]

    def act(self, number: int, effects: Sequence[Effect]) -> None:
        cell = self.birds[number].cell  # All of them act here, even after one has sent the bird away.
        for effect in effects:
            self.apply(effect, number, cell)

    def apply(self, effect: Effect, number: int, cell: int) -> None:
        match effect:
            case TakeEggs():
                self.carried += self.take(cell, effect.count)
            case PushEggs():
                self.push_eggs(effect, number, cell)
            case BreakEggs():
                self.break_eggs(effect, number, cell)
            case ChangeEggs():
                self.change_eggs(effect, number, cell)
            case Lay():
                self.lay(effect, number, cell)
            case Turn():
                facing = (self.birds[number].facing + effect.quarters) % len(FACINGS)
                self.birds[number] = self.birds[number]._replace(facing=facing)
                self.tell("turned", number, cell)
            case Become():
                self.birds[number] = self.birds[number]._replace(kind=self.board.bird_number[effect.bird])
                self.tell("changed", number, cell)
            case Leave():
                self.birds[number] = self.birds[number]._replace(cell=NOWHERE)
                self.tell("left", number, cell)
            case Lose():
                self.lost = self.lost or effect.reason or "Lost"
                self.tell("lost", number, cell)
            case _:
                assert_never(effect)

    def push_eggs(self, effect: PushEggs, number: int, cell: int) -> None:
        to = self.board.faced[cell][self.birds[number].facing]
        if to != NOWHERE and cell in self.nests:
            eggs = self.take(cell, effect.count)
            self.add(to, eggs)
            self.tell("pushed", number, cell, to=to, eggs=eggs)

    def break_eggs(self, effect: BreakEggs, number: int, cell: int) -> None:
        if self.brooded == _GONE or cell not in self.nests:
            return
        if self.brooded is None:
            eggs = self.take(cell, effect.count)
        else:
            eggs = self.take(cell, 1, first=self.brooded)
            self.brooded = _GONE
        self.tell("broke", number, cell, eggs=eggs)

    def change_eggs(self, effect: ChangeEggs, number: int, cell: int) -> None:
        if self.brooded == _GONE or cell not in self.nests:
            return
        stack = self.nests[cell]
        meant = range(effect.count or len(stack)) if self.brooded is None else (self.brooded,)
        into = self.board.egg_number[effect.into]
        self.nests[cell] = tuple((into if place in meant else kind, turns) for place, (kind, turns) in enumerate(stack))
        self.tell("changed", number, cell)

    def lay(self, effect: Lay, number: int, cell: int) -> None:
        to = self.board.offset(cell, *effect.at)
        if self.board.is_active(to) and len(self.nests.get(to, ())) < _FULLEST_NEST:
            egg = (self.board.egg_number[effect.egg], effect.turns)
            self.add(to, (egg,))
            self.tell("laid", number, to)
