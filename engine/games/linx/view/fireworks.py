"""The sparks, rings and floating words that mark what happens in Linx."""

from engine.art.palette import ACCENT, DANGER, GOOD, TEXT, WHITE, Colour, mix
from engine.core.words import tr, translated
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.events import Cleared, RemovedBall, Triggered
from engine.games.linx.view.balls import Balls
from engine.shell.render.particles import Particles
from schemas import linx

_MOST_POPS = 60
_LARGE_CLEAR = 12
"""From this many balls on, each throws fewer sparks."""
_POINTS_PALENESS = 0.55
_WORD_SIZE = 22
_PRAISE_RISE = 30
_HIGHEST_PRAISED = 140
"""Praise for a clear above this line is shown as if it were on it, to keep off the HUD."""
_TITLE_DROP = 34
_FLASH = mix(ACCENT, WHITE, 0.5)


def mark_deflector(particles: Particles, at: Point) -> None:
    """A deflector was moved or hit."""
    particles.ring(at, ACCENT, size=70)


def mark_pulled_join(particles: Particles, at: Point) -> None:
    """A pull closed a gap."""
    particles.burst(at, TEXT, count=5, speed=120, size=10)


def mark_prize(particles: Particles, at: Point) -> None:
    """A special was made."""
    particles.ring(at, WHITE, size=130, seconds=0.5)


def pop(particles: Particles, balls: Balls, removed: tuple[RemovedBall, ...], now: float) -> None:
    """Balls have gone."""
    sparks = 7 if len(removed) < _LARGE_CLEAR else 3
    for kind, at in removed[:_MOST_POPS]:
        balls.popped(kind, at, now)
        particles.burst(at, balls.tint(kind), count=sparks)


def mark_clear(particles: Particles, balls: Balls, event: Cleared, now: float) -> None:
    """Pops the balls, and shows their points and any praise."""
    pop(particles, balls, event.balls, now)
    tint = balls.tint(event.balls[0].kind)
    particles.say(f"+{event.points}", event.at, colour=mix(tint, WHITE, _POINTS_PALENESS))
    if praise := _praise(event):
        x, y = event.at
        particles.say(praise, (x, max(_HIGHEST_PRAISED, y) - _PRAISE_RISE), colour=ACCENT, size=_WORD_SIZE)


def mark_trigger(particles: Particles, special: linx.Special, event: Triggered) -> None:
    """Names a special where it took effect. One that removes balls explodes."""
    x, y = event.at
    colour = colour_of(special)
    particles.ring(event.at, colour, size=300 if event.removes else 180, seconds=0.45)
    particles.say(translated(special.title), (x, y + _TITLE_DROP), colour=colour, size=_WORD_SIZE)
    if event.removes:
        particles.puff(event.at, _FLASH, size=260, seconds=0.3)
        particles.burst(event.at, ACCENT, count=18, speed=380, size=22)


def colour_of(special: linx.Special) -> Colour:
    """What tells a power-up from a power-down."""
    return GOOD if special.good else DANGER


def _praise(event: Cleared) -> str:
    if event.through_gap:
        return tr("Gap shot!")
    if event.chain > 1:
        return tr("Chain ×{times}!", times=event.chain)
    return tr("Chain!") if event.chain else ""
