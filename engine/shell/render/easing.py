"""Curves for motion. Each takes a share of the time, and holds its ends outside 0 to 1."""

from math import exp, pi, sin

_OVERSHOOT = 1.7
"""It takes a curve a tenth past its end."""
_LANDS_AT = 0.75
_BOUNCE = 0.09
"""In cells."""
_BLINK_EVERY = 4.3
_BLINK_SECONDS = 0.13
_BLINK_STAGGER = 1.37
_BLINK_HEAD_START = 1
"""It has the first creature's eyes open at the start."""


def clamp(share: float) -> float:
    """Kept between 0 and 1."""
    if share < 0:
        return 0.0
    return 1.0 if share > 1 else share


def lerp(start: float, end: float, share: float) -> float:
    """This far from start to end."""
    return start + (end - start) * share


def smooth(share: float) -> float:
    """Starts and stops gently."""
    share = clamp(share)
    return share * share * (3 - 2 * share)


def overshoot(share: float) -> float:
    """Goes a little past its end, and comes back."""
    past_end = clamp(share) - 1
    return 1 + past_end * past_end * ((_OVERSHOOT + 1) * past_end + _OVERSHOOT)


def there_and_back(share: float) -> float:
    """Rises to 1 and returns."""
    return sin(pi * clamp(share))


def approach(value: float, goal: float, rate: float, seconds: float) -> float:
    """Closes in on a goal, the same way at any frame rate."""
    return goal + (value - goal) * exp(-rate * seconds)


def fallen(share: float, cells: float) -> float:
    """Accelerates, and lands with a bounce that is as small from any height."""
    share = clamp(share)
    if share < _LANDS_AT:
        return (share / _LANDS_AT) ** 2
    bounce_share = (share - _LANDS_AT) / (1 - _LANDS_AT)
    return 1 - _BOUNCE * there_and_back(bounce_share) / max(1, cells)


def renewed(share: float) -> float:
    """The size of a thing that shrinks away in the first half, and whose successor appears in the second."""
    return overshoot(2 * share - 1) if share > 0.5 else 1 - smooth(2 * share)


def blinking(now: float, creature: int = 0) -> bool:
    """Whether a creature's eyes are shut at this moment. Each blinks at moments of its own."""
    own_time = now + _BLINK_STAGGER * creature + _BLINK_HEAD_START
    return own_time % _BLINK_EVERY < _BLINK_SECONDS
