"""Curves for motion. Each takes a share of the time, and holds its ends outside 0 to 1."""

from math import exp, pi, sin


def clamp(share: float) -> float:
    """Kept between 0 and 1."""
    return 0.0 if share < 0 else 1.0 if share > 1 else share


def lerp(start: float, end: float, share: float) -> float:
    """This far from start to end."""
    return start + (end - start) * share


def smooth(share: float) -> float:
    """Starts and stops gently."""
    share = clamp(share)
    return share * share * (3 - 2 * share)


def overshoot(share: float) -> float:
    """Goes a little past its end, and comes back."""
    share = clamp(share) - 1
    return 1 + share * share * (2.7 * share + 1.7)


def there_and_back(share: float) -> float:
    """Rises to 1 and returns."""
    return sin(pi * clamp(share))


def approach(value: float, goal: float, rate: float, seconds: float) -> float:
    """Closes in on a goal, the same way at any frame rate."""
    return goal + (value - goal) * exp(-rate * seconds)


def fallen(share: float, cells: float) -> float:
    """Accelerates, and lands with a bounce that is as small from any height."""
    share = clamp(share)
    return (share / 0.75) ** 2 if share < 0.75 else 1 - 0.09 * there_and_back((share - 0.75) / 0.25) / max(1, cells)


def renewed(share: float) -> float:
    """The size of a thing that shrinks away in the first half, and whose successor appears in the second."""
    return overshoot(2 * share - 1) if share > 0.5 else 1 - smooth(2 * share)


def blinking(now: float, creature: int = 0) -> bool:
    """Whether a creature's eyes are shut at this moment. Each blinks at moments of its own."""
    return (now + 1.37 * creature + 1) % 4.3 < 0.13
