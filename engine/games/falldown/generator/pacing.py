"""Setting a level's panel by how long the usual bot takes over it."""

from math import floor
from typing import NamedTuple

from engine.core.autoplay import bot_run
from engine.core.game import TICKS
from engine.core.jobs import Work
from engine.core.level import Level
from engine.core.session import Session
from engine.games.falldown.bot.player import think
from engine.games.falldown.rules.game import Falldown

_FAR_OFF = 1000
NO_PANEL = {"gap": _FAR_OFF, "speed": 0, "acceleration": 0}
"""For the level that is timed."""

_LONGEST_FLOOR = 90 * TICKS
_QUICKENING = 0.005
"""The share of its first speed that the panel gains each second."""
_LEAST_ROOM = 0.02
"""What the bot always has to spare, in floors."""
_LEAST_GAP = 0.3
"""What is left of the gap, whatever lowers the panel on the bot's way."""
_FASTEST = 2
_SPEED_STEPS = 10_000
_ACCELERATION_STEPS = 100_000


class _Moment(NamedTuple):
    seconds: float
    gained: float
    """How much the ball has won on a panel that stands still, in floors."""


def panel_for(level: Level, *, gap: float, slack: float) -> Work[object, dict[str, float] | None]:
    """The fastest panel that spares a player `slack` times as slow as the bot. None if the bot cannot win at all."""
    moments = yield from _winning_run(Falldown(level))
    if not moments:
        return None
    worst_loss = -min(moment.gained for moment in moments)
    gap = round(max(gap, worst_loss + _LEAST_GAP), 2)
    speed: float = _FASTEST
    for moment in moments:
        seconds = slack * moment.seconds
        fall_at_a_speed_of_one = seconds * (1 + _QUICKENING * seconds / 2)
        speed = min(speed, (gap + moment.gained - _LEAST_ROOM) / fall_at_a_speed_of_one)
    return {
        "gap": gap,
        "speed": floor(speed * _SPEED_STEPS) / _SPEED_STEPS,
        "acceleration": floor(speed * _QUICKENING * _ACCELERATION_STEPS) / _ACCELERATION_STEPS,
    }


def _winning_run(game: Falldown) -> Work[object, list[_Moment]]:
    """The end of each of the bot's waits, with the least that it had gained in it. None of them, if it does not win."""
    session = Session(game, game.spec.seed or 0)
    moments = []
    last_gained = 0.0
    for tick in bot_run(session, think):
        if tick > _LONGEST_FLOOR * (session.state.depth + 1):
            break
        gained = game.gap(session.state) - _FAR_OFF
        if tick:
            moments.append(_Moment(tick / TICKS, min(gained, last_gained)))
        last_gained = gained
        yield tick
    return moments if session.status == "won" else []
