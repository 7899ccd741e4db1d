"""A Game that speaks the rule language. The shell and the commands show the rules of any such game."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, Generic

from typing_extensions import TypeVar

from engine.core.game import Game
from engine.rules.checks import rule_doubts
from engine.rules.counters import bearers, own_value
from engine.rules.world import MOST_STEPS, Book, World
from schemas.base import Definition
from schemas.faults import Fault

S = TypeVar("S")
M = TypeVar("M")
E = TypeVar("E", covariant=True, default=object)


class RuledGame(Game[S, M, E], Generic[S, M, E]):
    """Its state holds a RuleState, which its World gives to the rules."""

    book: Book

    @abstractmethod
    def world(self, state: S) -> World:
        """A state as rules see it, with nobody watching."""

    @classmethod
    def doubts_about(cls, definition: Definition) -> Iterable[Fault]:
        return rule_doubts(definition)

    def described_rules(self, state: S) -> dict[str, Any]:
        """What `describe` adds for the rules. With no counter it adds nothing, so released digests hold."""
        book = self.book
        if not (book.counters or book.own_counters):
            return {}
        world = self.world(state)
        described: dict[str, Any] = {
            "counters": {slot.label: world.rules.counters[slot.index] for slot in book.counters.values()}
        }
        if book.own_counters:
            described["own_counters"] = {
                slot.label: [
                    {"at": list(world.geometry.row_and_column(piece.place)), "value": own_value(world, piece, slot)}
                    for piece in bearers(world, slot)
                ]
                for slot in book.own_counters.values()
            }
        return described

    def unproven(self, state: S) -> str:
        if not self.book.active:
            return super().unproven(state)
        rules = self.world(state).rules
        if rules.runaway:
            return runaway_words(rules.runaway)
        doubt = super().unproven(state)
        return f"{doubt}: {rules.reason}" if doubt and rules.reason else doubt


def runaway_words(source: str) -> str:
    """Names a loop that reached the limit."""
    return f"a loop of effects reached the limit of {MOST_STEPS:,} steps in one move, at the {source}"
