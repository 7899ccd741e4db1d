"""Noticing a definition that was probably meant to override another pack's, which only a patch does."""

from collections.abc import Iterator

from engine.packs.diagnostics import Diagnostic
from engine.packs.inheritance import Inheritance
from engine.packs.load_order import LoadOrder
from engine.packs.names import Key, Names
from engine.packs.pack import DEFAULTS
from engine.packs.resolver import Resolver
from schemas.faults import Fault, quoted
from schemas.gameless import NO_GAME


class Namesakes:
    """A namesake that something uses is taken to be meant, and so is a level that can be played."""

    def __init__(self, order: LoadOrder, names: Names, inheritance: Inheritance, resolver: Resolver) -> None:
        self._order = order
        self._names = names
        self._inheritance = inheritance
        self._resolver = resolver

    def warnings(self, key: Key) -> list[Diagnostic]:
        """One, if this definition has the name of another that its pack can see, and serves no purpose."""
        if key.name.game == NO_GAME:
            return []  # Players reach it by itself, so it serves a purpose.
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
        return any(self._names_it(user, key) for user in self._possible_users(key.name.game))

    def _names_it(self, user: Key, key: Key) -> bool:
        """Whether one definition uses or extends another, or did until a patch changed it."""
        if key in self._resolver.definition(user).uses or key in self._inheritance.named_before_patches:
            return True
        return user != key and key in self._inheritance.lineage(user)

    def _possible_users(self, game: str) -> Iterator[Key]:
        """The built-in definitions come last, since they name another pack's only through a patch."""
        is_patched = any(target.name.game == game for target in self._inheritance.patches.by_target)
        for pack in reversed(self._order.packs.values()):
            if not pack.builtin or (is_patched and pack.id == game):
                yield from (Key(pack.id, name) for name in pack.tables if name.game == game and name.type != DEFAULTS)
