"""Which packs load, in what order, and whose names each may use."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from engine.packs.diagnostics import Diagnostic
from engine.packs.pack import Pack
from schemas.faults import Fault, quoted, suggest


@dataclass
class LoadOrder:
    """The packs by id, built-in ones first, then in dependency order, then by id."""

    packs: dict[str, Pack] = field(default_factory=dict)
    blocked: dict[str, list[Diagnostic]] = field(default_factory=dict)
    """Why a pack cannot be used."""
    left_out: list[tuple[Pack, Diagnostic]] = field(default_factory=list)
    """Packs whose id was taken."""

    def visible_from(self, pack_id: str) -> list[str]:
        """Where a bare name is looked up: its own pack, those it requires, then the built-in ones."""
        seen = [pack_id]
        for current in seen:
            seen += [n for n in self.packs[current].manifest.requires if n in self.packs and n not in seen]
        return seen + [pack.id for pack in self.packs.values() if pack.builtin and pack.id not in seen]


def load_order(found: Iterable[Pack]) -> LoadOrder:
    """Orders packs, which are given with the strongest claim to an id first."""
    order = LoadOrder()
    waiting: dict[str, Pack] = {}
    for pack in found:
        if pack.id in waiting and pack.manifest.id is None:
            # A file that happens to be named like another pack has asked for no id, so it gets a free one.
            free = next(name for n in range(2, 10**6) if (name := f"{pack.id}-{n}") not in waiting)
            pack = replace(pack, id=free)
        if (first := waiting.setdefault(pack.id, pack)) is not pack:
            message = f"there is already a pack called {quoted(pack.id)}, at {first.root}"
            order.left_out.append((pack, pack.place(Fault(message, "give this one another id", ("id",)))))
    installed = dict(waiting)
    waiting = dict(sorted(waiting.items(), key=lambda item: (not item[1].builtin, item[0])))
    while waiting:
        ready = (p for p in waiting.values() if waiting.keys().isdisjoint(_earlier(p)))
        pack = next(ready, None) or _in_circle(waiting)
        faults = list(_objections(pack, installed, waiting, order))
        if problems := pack.fatal + [pack.place(fault) for fault in faults]:
            order.blocked[pack.id] = problems
        order.packs[pack.id] = waiting.pop(pack.id)
    return order


def _earlier(pack: Pack) -> tuple[str, ...]:
    return (*pack.manifest.requires, *pack.manifest.after)


def _in_circle(waiting: dict[str, Pack]) -> Pack:
    walked = []
    name = next(iter(waiting))
    while name not in walked:
        walked.append(name)
        name = next(other for other in _earlier(waiting[name]) if other in waiting)
    return waiting[name]


def _objections(pack: Pack, installed: dict[str, Pack], waiting: dict[str, Pack], order: LoadOrder) -> Iterable[Fault]:
    for key, names in (("requires", pack.manifest.requires), ("after", pack.manifest.after)):
        for index, name in enumerate(names):
            if name in waiting:
                message = f"the packs {quoted(pack.id)} and {quoted(name)} wait for each other in a cycle"
                yield Fault(message, "take one of them out of the other's list", (key, index))
            elif key == "requires" and name not in installed:
                message = f"this pack requires {quoted(name)}, which is not installed, or is switched off"
                yield Fault(message, suggest(name, installed), (key, index))
            elif key == "requires" and name in order.blocked:
                yield Fault(f"this pack requires {quoted(name)}, which is broken", "mend it first", (key, index))
    for index, name in enumerate(pack.manifest.conflicts):
        if name in installed:
            message = f"the pack {quoted(pack.id)} conflicts with {quoted(name)}, which is installed"
            yield Fault(message, "remove one of them", ("conflicts", index))
