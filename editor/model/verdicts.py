"""Whether a level can be won, worked out in another process so that editing never waits."""

import multiprocessing
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from statistics import median
from typing import Any

from engine.core.autoplay import playing
from engine.core.level import Level
from engine.core.session import Session
from engine.games.brood.rules.game import Brood
from engine.games.brood.rules.solver import search
from engine.games.brood.rules.turn import Beat
from engine.registry import GAMES
from schemas.faults import counted

_SEEDS = 100
_SECONDS = 20
"""No further run is begun after this long, so an idle editor comes to rest."""
_FIRST_WORD = 0.6


@dataclass
class Verdict:
    """What is known so far."""

    headline: str
    good: bool | None = None
    detail: str = ""
    moves: tuple[str, ...] = ()
    unused: list[tuple[int, int]] = field(default_factory=list)
    """The cells of the pieces that the solution never touches."""
    scores: list[float] = field(default_factory=list)


def judge(level: Level) -> Iterator[Verdict | None]:
    """Yields better and better verdicts, and None whenever it can be interrupted."""
    game = GAMES[level.game].rules(level)
    if isinstance(game, Brood):
        yield from _solved(game)
        return
    began, scores, wins, first = time.monotonic(), list[float](), 0, level.spec.seed or 0
    detail = ""
    for runs, seed in enumerate(range(first, first + _SEEDS), 1):
        session, told = Session(game, seed), runs > 1
        for _ in playing(session, GAMES[level.game].bot, until_proven=game.open_ended):
            if not told and time.monotonic() - began > _FIRST_WORD:
                told = True
                yield Verdict(f"The bot has lasted {session.tick // 60} s so far, and plays on")
            yield None
        outcome = game.outcome(session.state)
        if outcome.counts:
            scores.append(outcome.figure)
            detail = f"Its median is {round(median(scores), 1):,g} {outcome.unit}."
        wins += not game.unproven(session.state)
        headline = f"The bot wins {wins} of {counted(runs, 'run')}"
        yield Verdict(headline, 2 * wins >= runs, f"That is {wins / runs:.0%}. {detail}", scores=scores)
        if time.monotonic() - began > _SECONDS:
            return


def _solved(game: Brood) -> Iterator[Verdict | None]:
    board, began, told = game.board, time.monotonic(), 0.0
    work = search(board, board.start, board.spec.max_moves)
    try:
        while (spent := time.monotonic() - began) < 6 * _SECONDS:
            seen = next(work)
            yield Verdict("Still searching", detail=f"{seen:,} positions so far.") if spent > told + 0.3 else None
            told += 0.3 * (spent > told + 0.3)
        verdict, moves = "timeout", tuple[str, ...]()
    except StopIteration as stop:
        verdict, moves = stop.value
    if verdict == "timeout":
        yield Verdict("Too deep to decide", detail="Set max moves, or use fewer pieces.")
    elif verdict == "unsolvable":
        yield Verdict(
            "Cannot be won", False, "No line of play wins" + " within max moves" * bool(board.spec.max_moves) + "."
        )
    else:
        session = Session(game, 0)
        beats = [beat for move in moves for beat in session.play(move) if isinstance(beat, Beat)]
        birds, cells = {beat.bird for beat in beats}, {beat.cell for beat in beats if beat.eggs}
        idle = [(bird.kind, "bird", bird.at) for number, bird in enumerate(board.spec.birds) if number not in birds]
        idle += [(egg.kind, "egg", egg.at) for egg in board.spec.eggs if board.cell(*egg.at) not in cells]
        names = ", ".join(
            f"the {kind.rpartition(':')[2]} {what} at {row},{column}" for kind, what, (row, column) in idle[:8]
        )
        detail = f"It never uses {names}." if idle else "It uses every piece."
        yield Verdict(f"Won in {counted(len(moves), 'move')}", True, detail, moves, [at for _, _, at in idle])


def _serve(pipe: Connection) -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            number, data = pipe.recv()
            for verdict in judge(Level.from_json(data, GAMES[data["game"]].types)) if data and not pipe.poll() else ():
                if pipe.poll():
                    break
                if verdict:
                    pipe.send((number, verdict))


class Referee:
    """Asks the other process. A new question drops the last."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self._number = 0

    def ask(self, level: Level | None) -> None:
        """Starts on a level, or just stops."""
        self.answer()
        self._number += 1
        question: tuple[int, Any] = self._number, level and level.to_json(GAMES[level.game].types)
        with suppress(OSError):
            self._pipe.send(question)

    def answer(self) -> Verdict | None:
        """The newest verdict on the last question, if one has come since this was last called."""
        newest = None
        with suppress(EOFError, OSError):
            while self._pipe.poll():
                number, verdict = self._pipe.recv()
                newest = verdict if number == self._number else newest
        return newest

    def close(self) -> None:
        """Ends the other process."""
        self._process.kill()
