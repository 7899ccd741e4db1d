"""Letting a bot play a session."""

from collections.abc import Callable, Iterator
from typing import Any, cast

from engine.core.game import TICKS, GameEntry
from engine.core.jobs import Job, Work
from engine.core.parts import THINKING, BotMoves
from engine.core.session import Session
from schemas.faults import counted

BOT_SECONDS = 3600
"""A bot stops after this much game time."""
BOT_MOVES = 20_000
"""A bot stops after this many moves."""

AnyBot = Callable[[Any, Any, int], Iterator[str | None]]
"""A bot that pauses for thought, or one that does not."""


def bot_run(session: Session[Any], bot: AnyBot, *, until_proven: bool = False) -> Work[int, str]:
    """Plays on to the end of the game or to a limit, and reports the tick. If the bot gives up, gives its reason."""
    game = session.game
    last_tick = session.tick + BOT_SECONDS * TICKS
    last_move = len(session.log) + BOT_MOVES

    def is_over() -> bool:
        if session.status != "playing" or session.tick >= last_tick or len(session.log) >= last_move:
            return True
        return until_proven and not game.unproven(session.state)

    def bot_moves() -> BotMoves:
        # A bot may be any iterator. One that is a generator returns its reason.
        return (yield from cast(BotMoves, bot(game, session.state, session.seed)))

    if is_over():
        return ""
    moves = Job(bot_moves())
    for move in moves:
        if move is not THINKING:
            session.play(move)
        yield session.tick
        if is_over():
            return ""
    return moves.result or "the bot gave up"


def autoplay(session: Session[Any], bot: AnyBot, until_proven: bool = False) -> str:  # noqa: FBT001, FBT002
    """The whole of a bot's run at once."""
    return "".join(playing(session, bot, until_proven=until_proven))


def playing(session: Session[Any], bot: AnyBot, until_proven: bool = False) -> Iterator[str]:  # noqa: FBT001, FBT002
    """A bot's run, a move at a time. It yields nothing but empty text, unless the bot gives up."""
    run = Job(bot_run(session, bot, until_proven=until_proven))
    for _ in run:
        yield ""
    if run.result:
        yield run.result


def prove(session: Session[Any], entry: GameEntry) -> tuple[bool, str]:
    """Whether the game's bot shows that a level works, and how it went, in words."""
    return story_of(session, autoplay(session, entry.bot, until_proven=True))


def story_of(session: Session[Any], why_it_stopped: str) -> tuple[bool, str]:
    """Whether a bot's run shows that its level works, and how it went, in words."""
    if why_it_stopped:
        return False, why_it_stopped
    doubt = session.game.unproven(session.state)
    verdict = doubt or ("the bot won" if session.status == "won" else "the bot got far enough")
    effort = f"{session.tick / TICKS:.0f} s" if session.tick else counted(len(session.log), "move")
    return not doubt, f"{verdict} ({effort}, score {session.game.score(session.state):g})"
