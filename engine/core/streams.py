"""Named random streams that give the same numbers on every Python version."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import TypeVar

T = TypeVar("T")
_MASK = 2**64 - 1


@dataclass(slots=True)
class Stream:
    """SplitMix64. Its whole state is one number, so it is copied and saved with a game's state."""

    state: int

    @classmethod
    def named(cls, seed: int, name: str) -> "Stream":
        """The stream of this name for this seed. Drawing from one never shifts another."""
        return cls(int.from_bytes(sha256(f"{seed}/{name}".encode()).digest()[:8], "big"))

    def bits(self) -> int:
        """64 random bits."""
        mixed = (self.state + 0x9E3779B97F4A7C15) & _MASK
        self.state = mixed
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        return mixed ^ (mixed >> 31)

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1."""
        return (self.bits() * limit) >> 64

    def fraction(self) -> float:
        """A number from 0 up to 1."""
        return (self.bits() >> 11) / 2**53

    def between(self, low: float, high: float) -> float:
        """A number from `low` up to `high`."""
        return low + (high - low) * self.fraction()

    def choice(self, items: Sequence[T]) -> T:
        """One of the items."""
        return items[self.below(len(items))]

    def weighted(self, weights: Mapping[T, float]) -> T:
        """A key, as often as its weight says. At least one weight must be above 0."""
        # sum() rounds differently from Python 3.12 on.
        total = 0.0
        for weight in weights.values():
            total += weight
        left = self.fraction() * total
        for key, weight in weights.items():
            left -= weight
            if left < 0:
                return key
        return max(weights, key=weights.__getitem__)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """The items in a random order."""
        order = list(items)
        for last in range(len(order) - 1, 0, -1):
            other = self.below(last + 1)
            order[last], order[other] = order[other], order[last]
        return order
