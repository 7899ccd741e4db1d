"""What the names in a rule mean: counters, and kinds of piece."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from schemas.base import fold
from schemas.faults import Fault, Faulty, listed, quoted, suggest
from schemas.rules.language import Language
from schemas.rules.scope import NameFinder

COUNTER = ("counter",)


def split_kind(text: str) -> tuple[str | None, str | None]:
    """A resolved kind's `pack:name` and its layer. `egg` has only a layer, and `brood:plain` only a name."""
    first, _, layer = text.partition(" ")
    return (first, layer or None) if ":" in first else (None, first)


@dataclass
class RuleNames:
    """Looks up the names in one text, and notes what each meant."""

    language: Language
    finder: NameFinder | None
    """With none, a definition is validated by itself, and its names are taken as they stand."""
    pack: str | None = None
    meant: Mapping[str, str] = field(default_factory=dict)
    """What a stored level says that they meant."""
    links: dict[str, str] = field(default_factory=dict)

    def counter(self, name: str) -> str | None:
        """The counter of this name, if there is one."""
        if self.finder is None:
            return None
        ref = self.finder.find(COUNTER, self.meant.get(name, name), self.pack)
        if ref:
            self.links[name] = ref
        return ref

    def counters(self) -> list[str]:
        """The names of the counters that could have been meant."""
        return self.finder.known(COUNTER, self.pack) if self.finder else []

    def kind(self, text: str) -> str:
        """Resolves `NAME`, `NAME LAYER` or `LAYER`, or raises Faulty."""
        key = f"'{text}'"  # A kind and a counter may share a name.
        words = fold(self.meant.get(key, text)).split()
        layer = words.pop() if len(words) == 2 and words[1] in self.language.layers else None
        name = " ".join(words)
        types = self.language.layers[layer] if layer else self.language.piece_types
        if (ref := self._definition(types, name)) is not None:
            self.links[key] = f"{ref} {layer}" if layer else ref
            return self.links[key]
        if layer is None and name in self.language.layers:
            return name
        known = self.finder.known(types, self.pack) if self.finder else []
        sorts = [layer] if layer else list(self.language.layers)
        raise Faulty(Fault(f"there is no {listed(sorts)} called {quoted(text)}", suggest(name, [*known, *sorts])))

    def layers_of(self, kind: str) -> list[str]:
        """The layers in which a resolved kind is defined."""
        ref, layer = split_kind(kind)
        if layer or ref is None or self.finder is None:
            return [layer] if layer else []
        find = self.finder.find
        return [layer for layer, types in self.language.layers.items() if find(types, ref, self.pack)]

    def _definition(self, types: tuple[str, ...], name: str) -> str | None:
        if self.finder is None:
            return None if name in self.language.layers else name if ":" in name else f":{name}"
        ref = self.finder.find(types, name, self.pack)
        if ref is not None:
            for kind in types:  # A bird and its egg share a name, and the level then needs both.
                self.finder.find((kind,), ref, self.pack)
        return ref
