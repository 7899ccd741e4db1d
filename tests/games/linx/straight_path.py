"""Levels whose path runs along y = 200 from x = 0, so that a ball's x is its place, and reading how they play."""

from engine.core.autoplay import autoplay
from engine.playtest.skills import bot_called
from engine.registry import GAMES
from tests.content import SHIPPED, case, start, state

LINE = [[0, 200], [1280, 200]]
FIVE = "blue green yellow purple orange"
COUNTER = "[linx.counter.n]\n"


def level(chain=FIVE, extra="", lead=800, **keys):
    keys = {"shooter": [720, 600], "speed": 0, "specials": [], "ammo": "red", **keys}
    return case("linx", extra=COUNTER + extra, paths=[{"points": LINE, "chain": chain, "start": lead}], **keys)


def fired(chain=FIVE, then="wait 0.5", **keys):
    """Shoots straight up at the third ball."""
    return start(level(chain, **keys), f"shoot 720,200; {then}")


def string(session):
    return " ".join(ball["kind"] for ball in state(session)["balls"])


def places(session):
    return [ball["x"] for ball in state(session)["balls"]]


def n_of(session):
    return state(session)["counters"]["n"]


def on_yellow(effect, chain=FIVE, **keys):
    """An effect of the yellow ball's, before the first move."""
    return start(level(chain, on_start=[{"do": "group", "target": {"kind": "yellow"}, "effects": [effect]}], **keys))


def run_of(skill, text):
    session = start(text)
    autoplay(session, bot_called(SHIPPED, GAMES["linx"], skill))
    return session
