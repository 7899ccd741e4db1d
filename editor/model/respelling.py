"""How the values that one pack writes would read, if a definition had another name."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from editor.model.slots import Slot
from engine.packs.catalog import Catalog
from engine.packs.expression_words import TOKEN, split_layer, split_prefix, types_in
from engine.packs.names import Key, Links
from schemas.base import fold
from schemas.faults import Faulty
from schemas.rules.expression_checking import check_expression
from schemas.rules.expression_syntax import parse
from schemas.rules.language import DIRECTION, Language, ValueType
from schemas.rules.names import COUNTER, RuleNames
from schemas.rules.scope import Scope
from schemas.rules.values import RELATIVE_DIRECTIONS

_WORD = re.compile(r"\S+")
_NAMING_SHAPES = ("ref", "words", "weights", "tile")
_LETTERED_TYPES = ("kind",)
"""A string of these is letters, but a list of them is names."""
_PROBE = "?"
"""It stands in for one quoted name, to see what the checker takes that name for."""


@dataclass
class _ProbedNames(RuleNames):
    """Notes whether the probe is looked up as a kind."""

    was_asked: bool = False

    def kind(self, text: str) -> str:
        self.was_asked |= text == _PROBE
        return super().kind(text)


@dataclass(frozen=True)
class Speller:
    """Respells the names that one pack writes."""

    catalog: Catalog
    pack: str
    key: Key
    new_name: str

    def word(self, word: str, types: tuple[str, ...]) -> str:
        """One name of a definition of these types."""
        if self._found(word, types) != self.key:
            return word
        needs_pack = ":" in word or self.pack != self.key.pack
        return f"{self.key.pack}:{self.new_name}" if needs_pack else self.new_name

    def value(self, value: Any, slot: Slot) -> Any:
        """Any value, however deep."""
        shape = slot.shape
        if shape.kind == "kinds" and shape.language:
            return self._kinds(value, shape.language)
        if isinstance(value, list):
            return [self._item(item, slot.item(index)) for index, item in enumerate(value)]
        if isinstance(value, dict):
            return self._table(value, slot)
        if not isinstance(value, str):
            return value
        if shape.formula and slot.scope:
            return self._expression(value, shape.formula.gives, slot.scope)
        if shape.kind in _NAMING_SHAPES and shape.options != _LETTERED_TYPES:
            return _WORD.sub(lambda match: self.word(match[0], shape.options), value)
        return value

    def _found(self, word: str, types: tuple[str, ...]) -> Key | None:
        if self.key.name.type not in types:
            return None
        return self.catalog.names.found(self.pack, self.key.name.game, types, word)

    def _item(self, item: Any, slot: Slot) -> Any:
        if isinstance(item, str) and slot.shape.options == _LETTERED_TYPES and slot.shape.kind != "kinds":
            return self.word(item, slot.shape.options)
        return self.value(item, slot)

    def _table(self, values: dict[str, Any], slot: Slot) -> dict[str, Any]:
        if slot.shape.kind == "weights":
            return {self.word(name, slot.shape.options): weight for name, weight in values.items()}
        if slot.shape.kind in ("list", "tuple", "words"):  # A patch's `change` gives items by their numbers.
            numbered = {name: slot.item(int(name) if name.isdecimal() else 0) for name in values}
            return {name: self._item(item, numbered[name]) for name, item in values.items()}
        if (table := slot.table(values)) is None:
            return values
        keys = table.shape.keys
        return {name: self.value(item, table.key(name)) if name in keys else item for name, item in values.items()}

    def _kinds(self, value: Any, language: Language) -> Any:
        if isinstance(value, dict):
            return {number: self._kinds(item, language) for number, item in value.items()}
        if isinstance(value, str):
            kinds = self._kind(value, language)
            return kinds[0] if len(kinds) == 1 else kinds
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            return value
        return [kind for item in value for kind in self._kind(item, language)]

    def _kind(self, text: str, language: Language) -> list[str]:
        """A name that stands for this kind and for its namesake in another layer becomes two."""
        name, layer = split_layer(text, language)
        types = types_in(layer, language)
        found = self._found(name, types)
        if found is None or found.pack != self.key.pack:
            return [text]
        new_name = self.word(name, (self.key.name.type,))
        if new_name == name:
            return [text]
        respelt = text.replace(name, new_name, 1)
        tables = self.catalog.packs[self.key.pack].tables
        sharers = [kind for kind in types if self.key.name._replace(type=kind) in tables]
        return [respelt] if len(sharers) == 1 else [text, respelt]

    def _expression(self, text: str, gives: ValueType, scope: Scope) -> str:
        if gives == DIRECTION and fold(text) in (*scope.language.directions, *RELATIVE_DIRECTIONS):
            return text

        def respelt(token: re.Match[str]) -> str:
            if token["name"]:
                return self._counter(token[0], scope)
            return self._quoted_name(token, gives, scope) if token["quoted"] else token[0]

        return TOKEN.sub(respelt, text)

    def _counter(self, word: str, scope: Scope) -> str:
        """As in the checker, a counter comes first, then a whole fact, and then a counter after a prefix."""
        if counter := self._found(word, COUNTER):
            return self.new_name if counter == self.key else word
        prefix, stem = split_prefix(word)
        is_fact = fold(word) in scope.trigger.facts or fold(word) in scope.language.all_level_facts
        if prefix and not is_fact and self._found(stem, COUNTER) == self.key:
            return prefix + self.new_name
        return word

    def _quoted_name(self, token: re.Match[str], gives: ValueType, scope: Scope) -> str:
        mark = token[0][0]
        written = token[0][1:-1]
        kinds = self._kind(written, scope.language)
        if kinds == [written] or not self._is_a_kind(token, gives, scope):
            return token[0]
        if len(kinds) > 1 and not self._follows_own_layer(token, scope.language):
            return token[0]
        return mark + kinds[-1] + mark

    def _is_a_kind(self, token: re.Match[str], gives: ValueType, scope: Scope) -> bool:
        """A quoted name may also be a direction or a word, which only what it is compared with can tell."""
        probed = f"{token.string[: token.start()]}'{_PROBE}'{token.string[token.end() :]}"
        try:
            parse(probed)
        except Faulty:  # It cannot be read, so a kind is the best guess.
            return True
        names = _ProbedNames(scope.language, Links(self.catalog.names, self.pack, self.key.name.game))
        # A patch may not show the target that gives its effect a piece. The probe itself is always a fault.
        with suppress(Faulty):
            check_expression(probed, wanted=gives, scope=scope.with_piece(), names=names)
        return names.was_asked

    def _follows_own_layer(self, token: re.Match[str], language: Language) -> bool:
        """Whether it is compared with the fact of this kind's layer, as in `egg == "plain"`."""
        before = (fold(other[0]) for other in TOKEN.finditer(token.string[: token.start()]) if other["name"])
        names = [name for name in before if name not in ("in", "not")]
        if not names:
            return False
        _, fact = split_prefix(names[-1])
        return self.key.name.type in language.layers.get(fact, ())
