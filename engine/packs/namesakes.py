"""Noticing a definition that was probably meant to override another pack's, which only a patch does."""

from collections.abc import Iterator
from functools import cached_property

from engine.packs.diagnostics import Diagnostic
from engine.packs.inheritance import Inheritance
from engine.packs.load_order import LoadOrder
from engine.packs.names import Key, Names
from engine.packs.pack import DEFAULTS
from engine.packs.resolver import Resolver
from schemas.faults import Fault, quoted


class Namesakes:
    """A namesake that something uses is taken to be meant, and so is a level that can be played."""

    def __init__(self, order: LoadOrder, names: Names, inheritance: Inheritance, resolver: Resolver) -> None:
        self._order = order
        self._names = names
        self._inheritance = inheritance
        self._resolver = resolver

    def warnings(self, key: Key) -> list[Diagnostic]:
        """One, if this definition has the name of another that its pack can see, and serves no purpose."""
        if self._order.packs[key.pack].builtin or (original := self._names.hidden_by(key)) is None:
            return []
        if key.pack in self._order.blocked or self._inheritance.table(key).data is None or self._is_of_use(key):
            return []
        game, kind, name = key.name
        message = f"this {kind} has the same name as {quoted(original.ref)}, but overrides nothing"
        target = f"{game}.{kind}.{original.ref}"
        hint = f"to change {quoted(name)} for everyone, write a [[patch]] with target = {quoted(target, len(target))}"
        return [self._inheritance.table(key).place(Fault(message, hint, on_key=True, warning=True))]

    def _is_of_use(self, key: Key) -> bool:
        if key.name.type == "level" and self._resolver.definition(key).definition is not None:
            return True
        return key in self._named

    @cached_property
    def _named(self) -> set[Key]:
        """The definitions that another uses or extends."""
        named: set[Key] = set()
        for user in self._possible_users():
            named.update(self._resolver.definition(user).uses)
            named.update(self._inheritance.lineage(user)[1:])
        return named

    def _possible_users(self) -> Iterator[Key]:
        """A built-in definition names another pack's only through a patch."""
        patched_games = {key.name.game for key in self._inheritance.patches.by_target}
        for pack in self._order.packs.values():
            if not pack.builtin or pack.id in patched_games:
                yield from (Key(pack.id, name) for name in pack.tables if name.type != DEFAULTS)
