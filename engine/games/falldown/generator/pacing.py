"""Setting a level's panel by how long the usual bot takes over it."""

from math import floor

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
_FASTEST = 2
_SPEED_STEPS = 10_000
_ACCELERATION_STEPS = 100_000


def panel_for(level: Level, *, gap: float, slack: float) -> Work[object, dict[str, float] | None]:
    """The fastest panel that spares a player `slack` times as slow as the bot. None if the bot cannot win at all."""
    game = Falldown(level)
    session = Session(game, level.spec.seed or 0)
    speed: float = _FASTEST
    last_room = gap
    for tick in bot_run(session, think):
        room = game.gap(session.state) - _FAR_OFF + gap
        if tick:
            seconds = slack * tick / TICKS
            fall_at_a_speed_of_one = seconds * (1 + _QUICKENING * seconds / 2)
            speed = min(speed, (min(room, last_room) - _LEAST_ROOM) / fall_at_a_speed_of_one)
        if speed <= 0 or tick > _LONGEST_FLOOR * (session.state.depth + 1):
            return None
        last_room = room
        yield tick
    if session.status != "won":
        return None
    return {
        "gap": gap,
        "speed": floor(speed * _SPEED_STEPS) / _SPEED_STEPS,
        "acceleration": floor(speed * _QUICKENING * _ACCELERATION_STEPS) / _ACCELERATION_STEPS,
    }
