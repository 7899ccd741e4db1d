"""The rules of Paddletail, as the engine sees them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from engine.core.errors import IllegalMove
from engine.core.game import Event, Game, Outcome, Status
from engine.core.level import Level
from engine.core.moves import read_cell, read_move
from engine.core.streams import Stream
from engine.games.paddletail.rules.board import Island
from engine.games.paddletail.rules.checks import faults_in
from engine.games.paddletail.rules.dealing import deal, first_board, is_stuck
from engine.games.paddletail.rules.foraging import click
from engine.games.paddletail.rules.state import NOTHING, SOUND, Dealt, State, Tile
from schemas import paddletail
from schemas.faults import Fault


class Paddletail(Game[State, int | None]):
    """A click turns tiles over, and a set that shows goes into the basket. A move is a cell, or None to pass."""

    state_type = State

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.island = Island(level)
        self.harvest = self.island.spec.scoring == "harvest"

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    def start(self, seed: int) -> State:
        streams = Stream.named(seed, "drops"), Stream.named(seed, "turns")
        state = State(list(self.island.written), *streams, [], [(0, 0)] * self.island.spec.players)
        if not state.tiles:
            first_board(self.island, state)
        return state

    def parse(self, text: str) -> int | None:
        verb, words = read_move(text, {"click": "R,C", "pass": ""})
        if verb == "pass":
            return None
        (row, column), tiling = read_cell(words[0]), self.island.tiling
        if not (0 <= row < tiling.rows and 0 <= column < tiling.columns):
            raise IllegalMove(f"{row},{column} is off the board, which is {tiling.rows} by {tiling.columns}")
        return row * tiling.columns + column

    def apply(self, state: State, move: int | None) -> Sequence[Event]:
        island = self.island
        if reason := self.objection(state, move):
            raise IllegalMove(reason)
        events, turn_ends = ([], True) if move is None else click(island, state, move)
        state.clicks += move is not None
        if len(state.basket) >= island.spec.basket:
            state.status = "won"
            return events
        if move is not None and is_stuck(island, state.tiles):
            if state.dropped >= len(island.drops):
                deal(island, state)
                events.append(Dealt(tuple(state.tiles)))
            if is_stuck(island, state.tiles):
                state.status = "lost"
        state.player = (state.player + turn_ends) % island.spec.players
        return events

    def objection(self, state: State, cell: int | None) -> str:
        """The rule that forbids a click, or a pass; or nothing."""
        if cell is None:
            return "" if self.island.spec.players > 1 else "passing is only for playing together"
        terrain = self.island.terrains[state.tiles[cell].terrain]
        if not terrain.clickable or terrain.fixed:
            return f"{terrain.title.lower()} cannot be clicked"
        if state.player not in self.island.owners[cell]:
            return "that tile is outside the wedge of the player whose turn it is"
        return ""

    def status(self, state: State) -> Status:
        return state.status

    def score(self, state: State) -> float:
        return state.clicks if self.harvest else state.points / state.clicks if state.clicks else 0

    def rank(self, state: State) -> int:
        """The grade that the run is heading for, from 0."""
        sign = -1 if self.harvest else 1
        return sum(sign * self.score(state) >= sign * limit for limit in self.island.limits)

    def describe(self, state: State) -> dict[str, Any]:
        texts, columns = [self._text(tile) for tile in state.tiles], self.island.tiling.columns
        rank = self.rank(state) if state.status == "won" else 0
        return {
            "tiles": [texts[start : start + columns] for start in range(0, len(texts), columns)],
            "basket": len(state.basket),
            "points": state.points,
            "clicks": state.clicks,
            "player": state.player,
            "grade": None if state.status == "playing" else self.island.rules.grade_names[rank],
            "gathered": [{"pieces": pieces, "points": points} for pieces, points in state.gathered],
        }

    def outcome(self, state: State) -> Outcome:
        island, won, rank = self.island, state.status == "won", self.rank(state)
        details = (
            [("Pieces", f"{len(state.basket):,}")]
            if self.harvest
            else [("Points", f"{state.points:,}"), ("Clicks", f"{state.clicks:,}")]
        )
        if island.spec.players > 1:
            details = [
                (f"Player {n}", f"{got:,} pieces, {points:,} points")
                for n, (got, points) in enumerate(state.gathered, 1)
            ]
        if won and rank < len(island.limits):
            details.append((f"{island.rules.grade_names[rank + 1]} at", f"{island.limits[rank]:g}"))
        kept = Counter(island.resource_refs[tile.resource] for tile in state.basket if tile.quality == SOUND)
        return Outcome(
            self.score(state),
            "clicks" if self.harvest else "points a click",
            min(3, rank) if won else 0,
            island.rules.grade_names[rank] if won else "No set is left",
            lower_is_better=self.harvest,
            counts=won,
            details=tuple(details),
            keeps=tuple(kept.items()) if self.harvest and won else (),
        )

    def _text(self, tile: Tile) -> str:
        label, island = self.level.label, self.island
        resource = "" if tile.resource == NOTHING else label(paddletail.Resource, island.resource_refs[tile.resource])
        words = (
            label(paddletail.Terrain, island.terrain_refs[tile.terrain]),
            resource,
            paddletail.QUALITIES[tile.quality],
        )
        return " ".join(word for word in (*words, paddletail.UP * tile.up) if word)


GAME = Paddletail
