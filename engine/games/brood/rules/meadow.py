"""A position while a turn changes it: what it holds, and what rules can read of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from engine.games.brood.rules.beats import Beat, Event, Motion, What
from engine.games.brood.rules.geometry import NumberedSquares
from engine.games.brood.rules.positions import (
    EAST,
    FACINGS,
    NOBODY,
    NOWHERE,
    AnyPosition,
    Bird,
    Fixture,
    Own,
    Position,
    RuledPosition,
    Stack,
    Tally,
)
from engine.games.brood.rules.tables import Tables
from engine.rules.events import RuleEvent
from engine.rules.state import RuleState
from engine.rules.world import MOST_STEPS, Piece, Value, World

_MOST_EVENTS = 500
"""Rules can do far more in a turn than anyone would watch, and each beat holds a whole position."""
_PIECES_IN_A_STEP = 8


@dataclass(slots=True, eq=False)
class Token:
    """A bird, an egg, a thing or a cell, for as long as a turn runs."""

    layer: str
    kind: str
    place: int
    turns: int = 0
    facing: int = EAST
    number: int = NOBODY
    """A bird's."""
    own: Own = ()
    gone: bool = False


class Meadow(World):
    """Most of a position is left as tuples. A bird, a stack or a cell gets its tokens when it is first looked at."""

    geometry: NumberedSquares

    def __init__(self, board: Tables, events: list[Event] | None = None) -> None:
        super().__init__(board.book, RuleState(), events)
        self.board = board
        self.geometry = board.geometry
        self.things: dict[int, Token] = {}
        self._cells: dict[int, Token | None] = {}
        self._changed_cells: dict[int, Fixture | None] = {}
        self._bird_counters: dict[int, Own] = {}
        self._egg_counters: dict[int, tuple[Own, ...]] = {}

    def load(self, position: AnyPosition) -> None:
        """Forgets all else, and holds this position."""
        self.birds = list(position.birds)
        self.nests = dict(position.nests)
        """Each stack that has no tokens yet."""
        self.stacks: dict[int, list[Token]] = {}
        """Each that has."""
        self.hatched = position.hatched
        self.bird_tokens: dict[int, Token] = {}
        """The birds that have been looked at, by number."""
        self.cradles: list[int] = []
        """The cells in which chicks have tried to hatch."""
        self._perches: dict[int, int] | None = None
        self.rules.verdict = ""
        if type(position) is RuledPosition:
            self._load_the_rest(position)

    def position(self) -> AnyPosition:
        """What it holds now."""
        nests = self.nests.copy()
        for cell, eggs in self.stacks.items():
            if eggs:
                nests[cell] = self.as_stack(eggs)
        position = Position(tuple(self.birds), tuple(sorted(nests.items())), self.hatched)
        return self._with_the_rest(position) if self.book.active else position

    def as_stack(self, eggs: Sequence[Token]) -> Stack:
        """Eggs as a position has them."""
        numbers = self.board.egg_number
        return tuple([(numbers[egg.kind], egg.turns) for egg in eggs])

    def bird(self, number: int) -> Token:
        """A bird by its number. Whoever changes it calls `store`."""
        token = self.bird_tokens.get(number)
        if token is None:
            kind, cell, facing = self.birds[number]
            token = Token("bird", self.board.bird_refs[kind], cell, facing=facing, number=number)
            if self._bird_counters:
                token.own = self._bird_counters.pop(cell, ())
            self.bird_tokens[number] = token
        return token

    def store(self, bird: Token) -> None:
        """Notes a change to a bird."""
        number = bird.number
        cell = NOWHERE if bird.gone else bird.place
        if (perches := self._perches) is not None:
            if perches.get(self.birds[number].cell) == number:
                del perches[self.birds[number].cell]
            if not bird.gone:
                perches[cell] = number
        self.birds[number] = Bird(self.board.bird_number[bird.kind], cell, bird.facing)

    def add_bird(self, kind: int, cell: int, facing: int) -> int:
        """Gives the new bird's number."""
        number = len(self.birds)
        self.birds.append(Bird(kind, cell, facing))
        if self._perches is not None:
            self._perches[cell] = number
        return number

    def perches(self) -> dict[int, int]:
        """The number of the bird in each cell that has one."""
        if self._perches is None:
            self._perches = {bird.cell: number for number, bird in enumerate(self.birds)}
            self._perches.pop(NOWHERE, None)
        return self._perches

    def bird_at(self, cell: int) -> Token | None:
        """The bird in a cell."""
        number = self.perches().get(cell)
        return None if number is None else self.bird(number)

    def eggs_at(self, cell: int) -> list[Token]:
        """The very list of a cell's eggs, so that it can be changed."""
        eggs = self.stacks.get(cell)
        if eggs is None:
            refs = self.board.egg_refs
            eggs = []
            for kind, turns in self.nests.pop(cell, ()):
                eggs.append(Token("egg", refs[kind], cell, turns))
            if cell in self._egg_counters:
                for egg, own in zip(eggs, self._egg_counters.pop(cell), strict=True):
                    egg.own = own
            self.stacks[cell] = eggs
        return eggs

    def has_eggs(self, cell: int) -> bool:
        """Whether any egg lies in a cell."""
        return cell in self.nests or bool(self.stacks.get(cell))

    def cell(self, place: int) -> Token | None:
        """The cell at a place, or None at a gap."""
        if place not in self._cells:
            fixture = self._changed_cells.pop(place, self.board.ground[place])
            self._cells[place] = _token("cell", place, fixture) if fixture else None
        return self._cells[place]

    def set_cell(self, place: int, cell: Token | None) -> None:
        """Lays a cell, or opens a gap."""
        self._changed_cells.pop(place, None)
        self._cells[place] = cell

    def is_turf(self, place: int) -> bool:
        """Whether a place is on the board, and is no gap now."""
        if place in self._cells or place in self._changed_cells:
            return self.cell(place) is not None
        return place != NOWHERE and self.board.active[place]

    def pieces_at(self, place: int, layer: str) -> Sequence[Token]:
        if layer == "egg":
            eggs = tuple(self.eggs_at(place)) if self.has_eggs(place) else ()
            self.steps_left -= len(eggs) // _PIECES_IN_A_STEP
            return eggs
        if layer == "thing":
            piece = self.things.get(place)
        else:
            piece = self.bird_at(place) if layer == "bird" else self.cell(place)
        return (piece,) if piece else ()

    def pieces(self, layer: str) -> Sequence[Token]:
        if layer == "bird":
            return [self.bird(number) for _, number in sorted(self.perches().items())]
        if layer == "thing":
            return [self.things[place] for place in sorted(self.things)]
        places = sorted([*self.nests, *self.stacks]) if layer == "egg" else self.geometry.places()
        found: list[Token] = []
        for place in places:
            self.steps_left -= 1
            found += self.pieces_at(place, layer)
        return found

    def pieces_of(self, layer: str, kind: str) -> Sequence[Piece]:
        if layer != "cell":
            return super().pieces_of(layer, kind)
        places = sorted({*self.board.laid.get(kind, ()), *self._changed_cells, *self._cells})
        self.steps_left -= len(places) // _PIECES_IN_A_STEP
        return [cell for place in places if (cell := self.cell(place)) and cell.kind == kind]

    def count(self, *, layer: str, kind: str | None) -> int:
        return len(self.pieces_of(layer, kind)) if kind else super().count(layer=layer, kind=None)

    def own(self, piece: Piece) -> Own:
        return cast(Token, piece).own

    def set_own(self, piece: Piece, values: Own) -> None:
        cast(Token, piece).own = values

    def number(self, name: str, usual: int) -> int:
        """A number of the rules, as the changes that are running leave it."""
        return int(self.book.number(self.rules, name, usual)) if self.rules.changes else usual

    def goal(self) -> int:
        """How many eggs must hatch."""
        return self.number("hatch", self.board.goal)

    def done(self) -> bool:
        goal = self.goal()
        return self.hatched >= goal and (goal > 0 or not self.book.active)

    def progress(self) -> float:
        return min(1.0, self.hatched / max(1, self.goal()))

    def score(self) -> float:
        return self.hatched

    def level_fact(self, name: str) -> Value:
        return self.hatched if name == "hatched" else self.goal()

    def piece_fact(self, piece: Piece, name: str) -> Value | None:
        match name:
            case "facing":
                return FACINGS[piece.facing] if isinstance(piece, Token) and piece.layer != "egg" else None
            case "cell_facing":
                cell = self.cell(piece.place)
                return FACINGS[cell.facing] if cell else None
            case "turns":
                eggs = [cast(Token, piece)] if piece.layer == "egg" else self.pieces_at(piece.place, "egg")
                return eggs[0].turns if eggs else None
            case "eggs":
                return len(self.pieces_at(piece.place, "egg"))
            case "gap":
                return not self.is_turf(piece.place)
        raise KeyError(name)

    @property
    def is_watched(self) -> bool:
        """Whether what happens is still being noted."""
        return self.events is not None and (len(self.events) < _MOST_EVENTS or not self.book.active)

    def tell(self, event: RuleEvent) -> None:
        if self.is_watched:
            super().tell(event)

    def note(
        self,
        what: What,
        bird: Token | None,
        cell: int,
        *,
        to: int = NOWHERE,
        eggs: Sequence[Token] = (),
        motions: Sequence[Motion] = (),
    ) -> None:
        """Notes a beat for the view."""
        if self.events is not None and self.is_watched:
            number = bird.number if bird else NOBODY
            stack = self.as_stack(eggs) if eggs else ()
            self.events.append(Beat(what, number, cell, to, stack, after=self.position(), motions=tuple(motions)))

    def _load_the_rest(self, position: RuledPosition) -> None:
        self.steps_left = MOST_STEPS
        self.things = {place: _token("thing", place, thing) for place, thing in position.things}
        self._cells = {}
        self._changed_cells = dict(position.cells)
        self._bird_counters = dict(position.bird_counters)
        self._egg_counters = dict(position.egg_counters)
        rules = self.rules
        counters, rules.moves, rules.changes, rules.waiting, rules.verdict, rules.reason, rules.runaway = position.tally
        rules.counters = list(counters)

    def _with_the_rest(self, position: Position) -> RuledPosition:
        rules = self.rules
        cells = self._changed_cells.copy()
        for place, cell in self._cells.items():
            fixture = _fixture(cell) if cell else None
            if fixture != self.board.ground[place]:
                cells[place] = fixture
        has_own = bool(self.book.own_counters)
        return RuledPosition(
            *position,
            things=tuple([(place, _fixture(self.things[place])) for place in sorted(self.things)]),
            cells=tuple(sorted(cells.items())),
            bird_counters=self._all_bird_counters() if has_own else (),
            egg_counters=self._all_egg_counters() if has_own else (),
            tally=Tally(
                counters=tuple(rules.counters),
                moves=rules.moves,
                changes=rules.changes,
                waiting=rules.waiting,
                verdict=rules.verdict,
                reason=rules.reason,
                runaway=rules.runaway,
            ),
        )

    def _all_bird_counters(self) -> tuple[tuple[int, Own], ...]:
        looked_at = [(bird.place, bird.own) for bird in self.bird_tokens.values() if bird.own and not bird.gone]
        return tuple(sorted([*self._bird_counters.items(), *looked_at]))

    def _all_egg_counters(self) -> tuple[tuple[int, tuple[Own, ...]], ...]:
        looked_at = [(cell, tuple(egg.own for egg in eggs)) for cell, eggs in self.stacks.items()]
        return tuple(sorted([*self._egg_counters.items(), *((cell, owns) for cell, owns in looked_at if any(owns))]))


def _token(layer: str, place: int, fixture: Fixture) -> Token:
    return Token(layer, fixture.kind, place, facing=fixture.facing, own=fixture.own)


def _fixture(token: Token) -> Fixture:
    return Fixture(token.kind, token.facing, token.own)
