"""Letting a bot play a session."""

from collections.abc import Iterator
from typing import Any

from engine.core.game import TICKS, Bot, GameEntry
from engine.core.session import Session
from schemas.faults import counted

BOT_SECONDS = 3600
"""A bot stops after this much game time."""
BOT_MOVES = 20_000
"""A bot stops after this many moves."""


def autoplay(session: Session[Any], bot: Bot, until_proven: bool = False) -> str:
    """Plays on to the end of the game or to a limit. If the bot gives up, gives its reason."""
    return "".join(playing(session, bot, until_proven))


def playing(session: Session[Any], bot: Bot, until_proven: bool = False) -> Iterator[str]:
    """The same, a move at a time. It yields nothing but empty text, unless the bot gives up."""
    game = session.game
    last_tick, last_move = session.tick + BOT_SECONDS * TICKS, len(session.log) + BOT_MOVES
    moves = bot(game, session.state, session.seed)
    while session.status == "playing" and session.tick < last_tick and len(session.log) < last_move:
        if until_proven and not game.unproven(session.state):
            break
        try:
            session.play(next(moves))
        except StopIteration as stop:
            yield str(stop.value or "the bot gave up")
            return
        yield ""


def prove(session: Session[Any], entry: GameEntry) -> tuple[bool, str]:
    """Whether the game's bot shows that a level works, and how it went, in words."""
    if reason := autoplay(session, entry.bot, until_proven=True):
        return False, reason
    doubt = session.game.unproven(session.state)
    verdict = doubt or ("the bot won" if session.status == "won" else "the bot got far enough")
    effort = f"{session.tick / TICKS:.0f} s" if session.tick else counted(len(session.log), "move")
    return not doubt, f"{verdict} ({effort}, score {session.game.score(session.state):g})"
