"""The rules of Paddletail, as the engine sees them."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.core.errors import IllegalMove
from engine.core.game import Outcome, Status
from engine.core.level import Level
from engine.core.moves import read_cell, read_choice, read_move
from engine.core.streams import Stream
from engine.core.words import pack_phrase, phrase
from engine.games.paddletail.rules.board import Board
from engine.games.paddletail.rules.book import book_of
from engine.games.paddletail.rules.checks import faults_in
from engine.games.paddletail.rules.dealing import deal, drops_left, first_board, is_stuck, stock
from engine.games.paddletail.rules.events import Dealt, Event
from engine.games.paddletail.rules.foraging import Click, click
from engine.games.paddletail.rules.imagining import copy_of
from engine.games.paddletail.rules.results import outcome_of, score_of, tally_of
from engine.games.paddletail.rules.state import GAP, NOTHING, State, Tile
from engine.rules import phases
from engine.rules.ruled_game import RuledGame
from schemas import paddletail
from schemas.faults import Fault

if TYPE_CHECKING:
    from engine.games.paddletail.rules.world import PaddletailWorld


class Use(NamedTuple):
    """The move that uses a treat from the pantry."""

    treat: int


Move = int | Use | None
"""A cell to click, a treat to use, or None to pass."""

_FORMS = {"click": "R,C", "pass": ""}
_FORMS_WITH_TREATS = {**_FORMS, "use": "TREAT"}
_GAP_TEXT = "."


class Paddletail(RuledGame[State, Move, Event]):
    """A click turns tiles over, and a set that shows goes into the basket.

    What only a level with rules of its own needs is imported when it is first wanted.
    """

    state_type = State

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.board = Board(level)
        self.book = book_of(level, self.board)
        self.board.counts_all_that_show = self.book.active

    @property
    def island(self) -> Board:
        """The released name of `board`."""
        return self.board

    @property
    def harvest(self) -> bool:
        """The released way to ask whether a level is a harvest."""
        return self.board.harvest

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    def world(self, state: State, events: list[Event] | None = None) -> "PaddletailWorld":
        from engine.games.paddletail.rules.world import PaddletailWorld

        return PaddletailWorld(self.board, self.book, state, events)

    def start(self, seed: int) -> State:
        state = self.laid(seed)
        if self.book.active:
            from engine.games.paddletail.rules import ruled_click

            ruled_click.start(self.world(state))
        return state

    def laid(self, seed: int) -> State:
        """The state once the tiles are laid, before any rule has acted."""
        state = State(
            tiles=list(self.board.written),
            drop_stream=Stream.named(seed, "drops"),
            turn_stream=Stream.named(seed, "turns"),
            basket=[],
            gathered=[(0, 0)] * self.board.spec.players,
            rules=phases.first_state(self.book, seed),
        )
        if not state.tiles:
            first_board(self.board, state)
        elif self.board.spec.stocked:
            stock(self.board, state)
        return state

    def copy(self, state: State) -> State:
        return copy_of(state)

    def parse(self, text: str) -> Move:
        verb, words = read_move(text, _FORMS_WITH_TREATS if self.board.treats else _FORMS)
        if verb == "pass":
            return None
        if verb == "use":
            return Use(self.treat_names.index(read_choice(words[0], self.treat_names, "treat")))
        row, column = read_cell(words[0])
        tiling = self.board.tiling
        if not tiling.holds(row, column):
            raise IllegalMove(f"{row},{column} is off the board, which is {tiling.rows} by {tiling.columns}")
        return tiling.cell_at(row, column)

    def click_text(self, cell: int) -> str:
        """The text of a click on a cell."""
        row, column = self.board.tiling.place(cell)
        return f"click {row},{column}"

    @cached_property
    def treat_names(self) -> list[str]:
        """What the move `use` calls each of the level's treats."""
        return [self.level.label(paddletail.Mechanic, ref) for ref in self.board.treats]

    def apply(self, state: State, move: Move) -> Sequence[Event]:
        if isinstance(move, Use):
            return self._use(state, move.treat)
        if reason := self.objection(state, move):
            raise IllegalMove(reason)
        if move is None:
            self._end_turn(state)
            return []
        if self.book.active:
            events, cleared_a_set = self._ruled_click(state, move)
        else:
            events, cleared_a_set = click(self.board, state, move)
            events += self._judge(state)
        if cleared_a_set and state.status != "won":
            self._end_turn(state)
        return events

    def objection(self, state: State, cell: int | None) -> str:
        """The rule that forbids a click, or a pass; or nothing."""
        board = self.board
        if cell is None:
            return "" if board.spec.players > 1 else phrase("passing is only for playing together")
        kind = state.tiles[cell].terrain
        if kind == GAP.terrain:
            return phrase("there is no tile there")
        if not board.clickable[kind]:
            return phrase("{terrain} cannot be clicked", terrain=pack_phrase(board.terrains[kind].title, lower=True))
        if state.player not in board.owners(cell):
            return phrase("that tile is outside the wedge of the player whose turn it is")
        return ""

    def status(self, state: State) -> Status:
        return state.status

    def score(self, state: State) -> float:
        return score_of(self.board, state)

    def rank(self, state: State) -> int:
        """The grade that the run is heading for, from 0."""
        return tally_of(self.board, state).rank

    def describe(self, state: State) -> dict[str, Any]:
        texts = [self._tile_text(tile) for tile in state.tiles]
        columns = self.board.tiling.columns
        treats = [self.treat_names[treat] for treat in state.treats_used]
        return {
            "tiles": [texts[first : first + columns] for first in range(0, len(texts), columns)],
            "basket": len(state.basket),
            "points": state.points,
            "clicks": state.clicks,
            "player": state.player,
            "grade": self._grade(state),
            "gathered": [{"pieces": pieces, "points": points} for pieces, points in state.gathered],
            **self.described_rules(state),
            **self._described_blocks(state),
            **({"treats": treats} if treats else {}),
        }

    def outcome(self, state: State) -> Outcome:
        return outcome_of(self.board, state)

    @cached_property
    def _ruled_click(self) -> Callable[[State, int], Click]:
        from engine.games.paddletail.rules.ruled_click import watched_click

        return partial(watched_click, self.board, self.book)

    def _use(self, state: State, treat: int) -> list[Event]:
        """The rules never look into the pantry, so a run replays alike for anyone. Its result has the bill."""
        from engine.games.paddletail.rules import ruled_click

        if treat in state.treats_used:
            raise IllegalMove(phrase("each treat can be used once in a round"))
        events: list[Event] = []
        ruled_click.use_treat(self.world(state, events), treat)
        return events

    def _end_turn(self, state: State) -> None:
        state.player = (state.player + 1) % self.board.spec.players

    def _judge(self, state: State) -> list[Event]:
        """Once the board is at rest: is the basket full, and can play go on?"""
        if len(state.basket) >= self.board.spec.basket:
            state.status = "won"
        elif is_stuck(self.board, state.tiles):
            return self._deal_again_or_lose(state)
        return []

    def _deal_again_or_lose(self, state: State) -> list[Event]:
        events: list[Event] = []
        if not drops_left(self.board, state):
            deal(self.board, state)
            events.append(Dealt(tuple(state.tiles)))
        if is_stuck(self.board, state.tiles):
            state.status = "lost"
        return events

    def _grade(self, state: State) -> str | None:
        if state.status == "playing":
            return None
        rank = self.rank(state) if state.status == "won" else 0
        return self.board.rules.grade_names[rank]

    def _described_blocks(self, state: State) -> dict[str, Any]:
        if not self.book.active:
            return {}
        from engine.games.paddletail.rules.blocks import blocks_of

        blocks = blocks_of(state.tiles)
        places = [[list(self.board.tiling.place(cell)) for cell in cells] for cells in blocks.values()]
        return {"blocks": places} if places else {}

    def _tile_text(self, tile: Tile) -> str:
        if tile == GAP:
            return _GAP_TEXT
        words = [self.level.label(paddletail.Terrain, self.board.terrain_refs[tile.terrain])]
        if tile.resource != NOTHING:
            words.append(self.level.label(paddletail.Resource, self.board.resource_refs[tile.resource]))
        if quality := paddletail.QUALITIES[tile.quality]:
            words.append(quality)
        if tile.up:
            words.append(paddletail.UP)
        return " ".join(words)


GAME = Paddletail
