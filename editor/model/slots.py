"""Following a definition's shape down to one value, with the scope that validation would have there."""

from dataclasses import dataclass
from typing import Any

from editor.model.toml_edits import dig
from schemas.base import fold
from schemas.faults import KeyPath
from schemas.rules.effect_lists import Effect
from schemas.rules.scope import Scope, SpeaksLanguage
from schemas.rules.selector import Selector
from schemas.shapes import Shape, shape_of

TARGET = "target"
COMMON_KEYS = {"do", "if", TARGET}
"""Every effect has these."""


def effect_name(value: Any) -> str:
    """What an effect's `do` says, as it is compared."""
    return fold(str(dig(value, ("do",)) or ""))


@dataclass(frozen=True)
class Slot:
    """A place for a value: what it may be and, within rules, which names are known there."""

    shape: Shape
    scope: Scope | None = None

    @property
    def effects(self) -> dict[str, Shape]:
        """The effects that may stand here. A shape within a group does not know its trigger's, but the scope does."""
        if self.scope is None or self.shape.language is None:
            return self.shape.keys
        language = self.scope.language
        return {name: shape_of(model, language) for name, model in language.effects_under(self.scope.trigger).items()}

    def is_a(self, model: type) -> bool:
        """Whether it is a table of this model, or of one that extends it."""
        return self.shape.model is not None and issubclass(self.shape.model, model)

    def table(self, value: Any) -> "Slot | None":
        """The table that a value is here, with the scope of its keys. An unknown effect has none."""
        if self.shape.kind == "effect":
            if (shape := self._effect_for(value)) is None:
                return None
            has_target = dig(value, (TARGET,)) is not None
            return Slot(shape, self.scope and self.scope.in_effect(has_target=has_target))
        if self.is_a(SpeaksLanguage) and self.shape.language:
            return Slot(self.shape, Scope(self.shape.language))
        if self.is_a(Selector) and self.scope:
            return Slot(self.shape, self.scope.in_effect(has_target=False))
        return self if self.shape.kind == "table" else None

    def key(self, name: str) -> "Slot":
        """One key of what `table` gave."""
        shape = self.shape.keys[name]
        scope = self.scope
        if scope is None:
            return Slot(shape)
        if shape.under:
            scope = shape.under.scope_within(scope)
        if shape.formula:
            scope = shape.formula.scope_within(scope)
        if name == TARGET and self.is_a(Effect):
            return Slot(shape, scope.before_target or scope)
        return Slot(shape, scope)

    def item(self, index: int = 0) -> "Slot":
        """One item of a list or a tuple. A list of names has the shape of each."""
        if self.shape.kind not in ("list", "tuple"):
            return self
        items = self.shape.items
        return Slot(items[min(index, len(items) - 1)], self.scope)

    def at(self, value: Any, path: KeyPath) -> "Slot | None":
        """The slot at a path within this one's value, if the schema has one there."""
        if not path:
            return self
        step = path[0]
        if isinstance(step, int):
            inner = self.item(step)
        elif (table := self.table(value)) and step in table.shape.keys:
            inner = table.key(step)
        else:
            return None
        return inner.at(dig(value, (step,)), path[1:])

    def _effect_for(self, value: Any) -> Shape | None:
        if isinstance(value, dict) and "do" not in value:  # A patch may leave out which effect it changes.
            return next((effect for effect in self.effects.values() if value.keys() <= effect.keys.keys()), None)
        return self.effects.get(effect_name(value))
