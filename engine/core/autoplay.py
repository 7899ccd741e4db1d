"""Letting a bot play a session."""

from typing import Any

from engine.core.game import TICKS, Bot, GameEntry
from engine.core.session import Session
from schemas.faults import counted

BOT_SECONDS = 3600
"""A bot stops after this much game time."""
BOT_MOVES = 20_000
"""A bot stops after this many moves."""


def autoplay(session: Session[Any], bot: Bot, until_proven: bool = False) -> None:
    """Plays on to the end of the game, or until the bot gives up or reaches a limit."""
    game = session.game
    last_tick, last_move = session.tick + BOT_SECONDS * TICKS, len(session.log) + BOT_MOVES
    moves = bot(game, session.state, session.seed)
    while session.status == "playing" and session.tick < last_tick and len(session.log) < last_move:
        if (until_proven and game.proven(session.state)) or (move := next(moves, None)) is None:
            return
        session.play(move)


def prove(session: Session[Any], entry: GameEntry) -> tuple[bool, str]:
    """Whether the game's bot shows that a level works, and how it went, in words."""
    autoplay(session, entry.bot, until_proven=True)
    proven = session.game.proven(session.state)
    verb = session.status if session.status != "playing" else "got far enough" if proven else "gave up"
    effort = f"{session.tick / TICKS:.0f} s" if session.tick else counted(len(session.log), "move")
    return proven, f"the bot {verb} after {effort}, with a score of {session.game.score(session.state):g}"
