"""One run of one level: its log of moves, and all that follows from the log."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any, Generic, NamedTuple

from typing_extensions import TypeVar

from engine.core.errors import IllegalMove
from engine.core.game import TICKS, Game, Outcome, Status
from engine.core.jobs import Job, Work
from engine.core.moves import read_move, read_number, words_of
from schemas.faults import quoted

S = TypeVar("S")
E = TypeVar("E", default=Any)

LONGEST_RUN = 24 * 3600
"""The most game time in one run, in seconds."""

_SNAPSHOT_TICKS = 30 * TICKS
_SNAPSHOT_MOVES = 32
_MOST_SNAPSHOTS = 64
_TICKS_A_STEP = TICKS
"""How many ticks are played again between two reports of progress."""


class Logged(NamedTuple):
    """A move, and how many ticks had passed when it was made."""

    tick: int
    text: str


@dataclass(frozen=True)
class Resumed:
    """How a run carried on in a changed level."""

    dropped: int
    """How many of its last moves could not be played again."""
    reason: str = ""


@dataclass(frozen=True)
class _Snapshot(Generic[S]):
    moves: int
    tick: int
    state: S


class Session(Generic[S, E]):
    """Plays moves and ticks, and can go back to any earlier moment."""

    def __init__(self, game: Game[S, Any, E], seed: int) -> None:
        self.game = game
        self.seed = seed
        self.reloaded = False
        """The level changed under this run, so it earns no best score."""
        self.assists: set[str] = set()
        """The help that the player has had. Going back takes none of it away."""
        self.restart()

    def restart(self) -> None:
        """Goes back to before the first move."""
        self.state = self.game.start(self.seed)
        self.tick = 0
        self.log: list[Logged] = []
        self._undone: list[Logged] = []
        self._snapshots: list[_Snapshot[S]] = []
        self._snapshot()

    def adopt(self, state: S, log: Iterable[Logged], tick: int) -> None:
        """Carries on from a saved state, without playing its moves again."""
        self.state = state
        self.log = list(log)
        self.tick = tick
        self._snapshot()

    @property
    def status(self) -> Status:
        """Whether the game goes on."""
        return self.game.status(self.state)

    @property
    def outcome(self) -> Outcome:
        """The game's result, less what an assisted run cannot earn."""
        outcome = self.game.outcome(self.state)
        if not self.assists:
            return outcome
        stars, headline = outcome.if_assisted or (outcome.stars, outcome.headline)
        return replace(outcome, stars=stars, headline=headline, assisted=True)

    def wait_ticks(self, text: str) -> int | None:
        """How many ticks a `wait SECONDS` lasts, or None for any other move."""
        if not self.game.realtime or words_of(text)[:1] != ["wait"]:
            return None
        _, [word] = read_move(text, {"wait": "SECONDS"})
        seconds = read_number(word)
        if not 0 <= seconds <= LONGEST_RUN:
            raise IllegalMove(f"a wait lasts from 0 to {LONGEST_RUN:,} seconds")
        return round(TICKS * seconds)

    def play(self, text: str) -> Sequence[E]:
        """Makes a move, or waits. Raises IllegalMove and changes nothing if the player could not."""
        if (ticks := self.wait_ticks(text)) is not None:
            self.run_to(self.tick + ticks)
            return ()
        events = self._apply(" ".join(words_of(text)))
        self._undone.clear()
        return events

    def play_all(self, moves: Iterable[str]) -> None:
        """Plays a list of moves. An illegal one is named, with its place in the list."""
        for number, text in enumerate(moves, 1):
            try:
                self.play(text)
            except IllegalMove as error:
                raise IllegalMove(f"move {number}, {quoted(text)}, is illegal: {error}") from None

    def step(self) -> Sequence[E]:
        """Lets one tick pass, unless the game is over."""
        if self.game.status(self.state) != "playing":
            return ()
        events = self.game.tick(self.state)
        self.tick += 1
        if self.tick % _SNAPSHOT_TICKS == 0:
            self._snapshot()
        return events

    def run_to(self, tick: int) -> None:
        """Lets time pass up to a tick, or to the end of the game."""
        state = self.state
        status = self.game.status  # These are looked up once, as a bot's hour is 216,000 ticks.
        advance = self.game.tick
        while self.tick < tick and status(state) == "playing":
            advance(state)
            self.tick += 1
            if self.tick % _SNAPSHOT_TICKS == 0:
                self._snapshot()

    @property
    def can_redo(self) -> bool:
        """Whether an undone move is waiting."""
        return bool(self._undone)

    def undo(self) -> bool:
        """Goes back to just before the last move, if there is one."""
        if not self.log:
            return False
        *kept, last = self.log
        still_true = bisect_right(self._snapshots, len(kept), key=lambda shot: shot.moves)
        del self._snapshots[still_true:]
        snapshot = self._snapshots[-1]
        self.state = self.game.copy(snapshot.state)
        self.tick = snapshot.tick
        self.log = kept[: snapshot.moves]
        if Job(self._follow(kept[snapshot.moves :], last.tick)).finish().dropped:
            self._undone.clear()
        else:
            self._undone.append(last)
        return True

    def redo(self) -> Sequence[E]:
        """Makes the last undone move again."""
        if not self._undone:
            return ()
        tick, text = self._undone.pop()
        self.run_to(tick)
        return self._apply(text)

    def reload(self, game: Game[S, Any, E]) -> Resumed:
        """Plays the run again on a changed level, up to the same moment or the last move still legal."""
        return Job(self.reloading(game, self.seed)).finish()

    def reloading(self, game: Game[S, Any, E], seed: int) -> Work[float, Resumed]:
        """`reload` as long work, which reports the share that is done.

        The run stays as it is until the last step, so it can be drawn and saved meanwhile, but must not be played.
        """
        again = Session(game, seed)
        resumed = yield from again._follow(self.log, self.tick)
        self.game = game
        self.seed = seed
        self.reloaded = True
        self.state = again.state
        self.tick = again.tick
        self.log = again.log
        self._undone = []
        self._snapshots = again._snapshots
        return resumed

    def redress(self, game: Game[S, Any, E]) -> None:
        """Carries on in a level that plays like this one, and has only other words, art or sounds."""
        self.game = game

    def script(self, *, after: "Session[S, E] | None" = None) -> list[str]:
        """The run as move texts with the waits between them, as `sim --moves` takes it.

        With `after`, a run of it that has come part of the way, it is only what that has still to play.
        """
        moves = []
        now = after.tick if after else 0
        played = len(after.log) if after else 0
        for tick, text in [*self.log[played:], Logged(self.tick, "")]:
            if tick > now:
                moves.append(f"wait {round((tick - now) / TICKS, 3)}")
            if text:
                moves.append(text)
            now = tick
        return moves

    def report(self) -> dict[str, Any]:
        """What `sim` prints."""
        state = self.game.describe(self.state)
        score = self.game.score(self.state)
        whole = json.dumps([self.status, score, self.tick, state], sort_keys=True, separators=(",", ":"))
        digest = sha256(whole.encode()).hexdigest()
        seconds = self.tick / TICKS
        return {"status": self.status, "score": score, "seconds": seconds, "digest": digest, "state": state}

    def _apply(self, text: str) -> Sequence[E]:
        move = self.game.parse(text)
        if self.status != "playing":
            raise IllegalMove(f"the game is already {self.status}")
        events = self.game.apply(self.state, move)
        self.log.append(Logged(self.tick, text))
        if not self.game.realtime and len(self.log) % _SNAPSHOT_MOVES == 0:
            self._snapshot()
        return events

    def _follow(self, log: Sequence[Logged], until: int) -> Work[float, Resumed]:
        for done, (tick, text) in enumerate(log):
            if done:
                yield self.tick / until if until else done / len(log)
            yield from self._pass_time(tick, of=until)
            try:
                self._apply(text)
            except IllegalMove as error:
                return Resumed(len(log) - done, str(error))
        yield from self._pass_time(until, of=until)
        return Resumed(0)

    def _pass_time(self, tick: int, *, of: int) -> Work[float, None]:
        while self.tick + _TICKS_A_STEP < tick and self.status == "playing":
            self.run_to(self.tick + _TICKS_A_STEP)
            yield self.tick / of
        self.run_to(tick)

    def _snapshot(self) -> None:
        if len(self._snapshots) >= _MOST_SNAPSHOTS:
            # Thinning keeps memory flat in an endless run, and the recent past dense.
            del self._snapshots[1 : _MOST_SNAPSHOTS // 2 : 2]
        self._snapshots.append(_Snapshot(len(self.log), self.tick, self.game.copy(self.state)))
