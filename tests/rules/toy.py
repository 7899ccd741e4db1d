"""The smallest game that speaks the whole rule language, so that the language is tested apart from any real one.

A board is rows of letters: each is the stone of that name, and . is an empty cell. `tap R,C` sets off a stone's on_tap.
"""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from engine.core.game import GameEntry, Outcome
from engine.core.level import bare
from engine.core.moves import read_cell, read_move, split_moves
from engine.core.parts import Parts
from engine.core.session import Session
from engine.packs.catalog import Catalog
from engine.packs.pack import read_pack
from engine.rules import phases
from engine.rules.cell_world import CellWorld
from engine.rules.checks import rule_faults
from engine.rules.compile_level import compile_level
from engine.rules.geometry import HexGeometry, SquareGeometry
from engine.rules.ruled_game import RuledGame
from engine.rules.state import RuleState
from schemas.base import Definition, Words
from schemas.common import COMMON_TYPES, BaseLevel
from schemas.rules.definitions import BaseMechanic, Counter, LevelRules, PieceRules
from schemas.rules.effect_lists import Effects, Under
from schemas.rules.language import DIRECTION, NUMBER, Fact, Language, Trigger, Tunable
from schemas.rules.late_effects import SHARED_EFFECTS
from schemas.rules.scope import SpeaksLanguage
from tests.content import write

LANGUAGE = Language(
    title="Toy",
    layers={"stone": ("stone",), "floor": ("floor",)},
    main_layers=("stone",),
    directions=("north", "east", "south", "west"),
    move=Trigger(piece="the stone that was tapped"),
    effects=SHARED_EFFECTS,
    has_clock=True,
    has_points=True,
    level_facts={"pace": Fact(NUMBER, "A number that can be changed.")},
    numbers={"pace": Tunable(0, 100, "It is 10.")},
)
TAPPED = Trigger(piece="the stone", facts={"direction": Fact(DIRECTION, "Always east.")})


class Triggers(SpeaksLanguage):
    language = LANGUAGE
    on_tap: Annotated[Effects, Under(TAPPED)] = ()
    on_clear: Annotated[Effects, Under(Trigger(piece="the stone"))] = ()


class Stone(Triggers, PieceRules, Definition):
    pass


class Floor(Triggers, PieceRules, Definition):
    pass


class Mechanic(Triggers, BaseMechanic):
    pass


class Level(Triggers, LevelRules, BaseLevel):
    board: str
    hexes: bool = False
    stones: Annotated[tuple[str, ...], Words("stone")] = ()


TYPES = {"level": Level, "stone": Stone, "floor": Floor, "mechanic": Mechanic, "counter": Counter, **COMMON_TYPES}


@dataclass
class State:
    cells: list[list[dict[str, tuple[str, tuple[int, ...]]]]]
    rules: RuleState
    score: int = 0
    status: str = "playing"


class ToyWorld(CellWorld):
    def __init__(self, game, state, events=None):
        super().__init__(game.book, state.rules, events)
        self.state = state
        self.geometry = game.geometry

    def _held(self, cell):
        return self.state.cells[cell[0]][cell[1]]

    def kind_at(self, cell, layer):
        return self._held(cell).get(layer, (None,))[0]

    def own_at(self, cell, layer):
        return self._held(cell)[layer][1]

    def set_own_at(self, cell, layer, values):
        self._held(cell)[layer] = (self.kind_at(cell, layer), values)

    def remove(self, pieces, *, quietly):
        for piece in pieces:
            self.note_going(piece.place, piece.layer)
            del self._held(piece.place)[piece.layer]
        for piece in () if quietly else pieces:
            self.fire("on_clear", piece)

    def become(self, piece, kind):
        self._held(piece.place)[piece.layer] = (kind, ())
        self.note_new_kind(piece.place, piece.layer, kind)

    def spawn(self, place, *, layer, kind):
        self._held(place).setdefault(layer, (kind, ()))

    def move(self, piece, place, *, direction):
        if piece.layer in self._held(place):
            return False
        self._carry([(piece.place, place)], piece.layer)
        return True

    def exchange(self, pieces):
        places = [piece.place for piece in pieces]
        self._carry(list(zip(places, places[1:] + places[:1], strict=True)), pieces[0].layer or "stone")

    def _carry(self, moves, layer):
        for end, held in [(end, self._held(start).pop(layer, None)) for start, end in moves]:
            if held:
                self._held(end)[layer] = held
        self.note_moves(moves, layer)

    def done(self):
        return not self.pieces("stone")

    def progress(self):
        return 1 / (1 + len(self.pieces("stone")))

    def score(self):
        return self.state.score

    def add_points(self, points):
        self.state.score += points

    def level_fact(self, name):
        return self.book.number(self.rules, name, 10)


class Toy(RuledGame):
    state_type = State
    realtime = True

    def __init__(self, level):
        super().__init__(level)
        self.book = compile_level(level, types=TYPES, own_effects={})
        self.rows = level.spec.board.split("/")
        self.geometry = (HexGeometry if level.spec.hexes else SquareGeometry)(len(self.rows), len(self.rows[0]))

    @classmethod
    def inspect(cls, level):
        return rule_faults(level)

    def world(self, state):
        return ToyWorld(self, state)

    def start(self, seed):
        stones = {bare(ref): {"stone": (ref, ())} for ref in self.level.spec.stones}
        cells = [[dict(stones.get(letter, {})) for letter in row] for row in self.rows]
        state = State(cells, phases.first_state(self.book, seed))
        phases.start(self.world(state))
        return state

    def parse(self, text):
        _, [cell] = read_move(text, {"tap": "R,C"})
        return read_cell(cell)

    def apply(self, state, move):
        world = ToyWorld(self, state, [])
        stone = world.piece_at(move, "stone")
        phases.begin_move(self.book, state.rules)
        world.fire("on_tap", stone, {"direction": "east"})
        phases.end_move(world, stone, {})
        state.status = phases.judge(world).status
        return world.events

    def tick(self, state):
        world = ToyWorld(self, state, [])
        if phases.count_tick(self.book, state.rules):
            phases.run_timers(world)
        state.status = phases.judge(world).status
        return world.events

    def status(self, state):
        return state.status

    def score(self, state):
        return state.score

    def describe(self, state):
        rows = ["".join(bare(cell["stone"][0]) if "stone" in cell else "." for cell in row) for row in state.cells]
        return {"board": "/".join(rows), **self.described_rules(state)}

    def outcome(self, state):
        return Outcome(state.score, "points", 0, state.rules.reason)


class ToyParts(Parts):
    def types(self):
        return TYPES

    def rules(self):
        return Toy

    def bot(self):
        return lambda game, state, seed: (move for move in ["tap 0,0"])


GAMES = {"toy": GameEntry("toy", "Toy", "", "#ffffff", table=ToyParts())}
BASE = "".join(f"[toy.stone.{letter}]\n" for letter in "abcde") + "[toy.defaults.level]\nstones = 'a b c d e'\n"


def catalog_of(text, **more_packs):
    with tempfile.TemporaryDirectory() as folder:
        files = {"toy.toml": BASE, "mod.toml": text} | {f"{name}.toml": text for name, text in more_packs.items()}
        write(Path(folder), files)
        return Catalog([read_pack(Path(folder, name), GAMES, builtin=name == "toy.toml") for name in files], GAMES)


def level_text(board, keys="", more=""):
    return f'[toy.counter.n]\n{more}\n[toy.level.case]\nboard = "{board}"\n{keys}\n'


def play(board, keys="", moves="tap 0,0", more="", seed=0):
    session = Session(Toy(catalog_of(level_text(board, keys, more)).level("mod:case")), seed)
    session.play_all(split_moves(moves))
    return session


def board_of(session):
    return session.report()["state"]["board"]


def n_of(session):
    return session.report()["state"]["counters"]["n"]
