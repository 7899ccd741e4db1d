"""Which packs load, in what order, and whose names each may use."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count

from engine.packs.diagnostics import Diagnostic
from engine.packs.pack import Pack
from schemas.faults import Fault, quoted, suggest
from schemas.versions import is_newer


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
        visible = [pack_id]
        for current in visible:  # It grows as it is walked.
            for required in _required_ids(self.packs[current]):
                if required in self.packs and required not in visible:
                    visible.append(required)
        return visible + [pack.id for pack in self.packs.values() if pack.builtin and pack.id not in visible]


def load_order(found: Iterable[Pack]) -> LoadOrder:
    """Orders packs, which are given with the strongest claim to an id first. A newer version outweighs that."""
    order = LoadOrder()
    installed, losers = _settle_ids(found)
    order.left_out = [(pack, _why_left_out(pack, installed[pack.id])) for pack in losers]
    ranked = sorted(installed.values(), key=lambda pack: (not pack.builtin, pack.id))
    waiting = {pack.id: pack for pack in ranked}
    while waiting:
        pack = _first_ready(waiting) or _first_in_cycle(waiting)
        faults = [
            *_cycles(pack, waiting),
            *_unmet_requirements(pack, installed, order.blocked),
            *_conflicts(pack, installed),
        ]
        if problems := pack.fatal + [pack.place(fault) for fault in faults]:
            order.blocked[pack.id] = problems
        order.packs[pack.id] = waiting.pop(pack.id)
    return order


def supersedes(pack: Pack, other: Pack) -> bool:
    """Whether a pack is a newer version of another. Nothing takes the place of a built-in one so."""
    same_id = pack.manifest.id is not None and pack.manifest.id == other.manifest.id
    return same_id and not other.builtin and is_newer(pack.manifest.version, other.manifest.version)


def _settle_ids(found: Iterable[Pack]) -> tuple[dict[str, Pack], list[Pack]]:
    """The pack that has each id, and those that wanted one of them too."""
    holders: dict[str, Pack] = {}
    losers = []
    for pack in found:
        holder = holders.get(pack.id)
        if holder is None:
            holders[pack.id] = pack
        elif pack.manifest.id is None:
            # A file that happens to be named like another pack has asked for no id, so it gets a free one.
            free_id = _free_id(pack.id, holders)
            holders[free_id] = replace(pack, id=free_id)
        elif supersedes(pack, holder):
            holders[pack.id] = pack
            losers.append(holder)
        else:
            losers.append(pack)
    return holders, losers


def _free_id(wanted: str, taken: Container[str]) -> str:
    numbered = (f"{wanted}-{number}" for number in count(2))
    return next(name for name in numbered if name not in taken)


def _why_left_out(pack: Pack, holder: Pack) -> Diagnostic:
    if supersedes(holder, pack) and not holder.builtin:
        message = (
            f"this copy of {quoted(pack.id)}, with {_version_of(pack)}, is passed over"
            f" for the newer {holder.manifest.version}, at {holder.root}"
        )
        return pack.place(Fault(message, "remove this one, or give it another id", ("version",), warning=True))
    message = f"there is already a pack called {quoted(pack.id)}, at {holder.root}"
    return pack.place(Fault(message, "give this one another id", ("id",)))


def _version_of(pack: Pack) -> str:
    return f"version {pack.manifest.version}" if pack.manifest.version else "no version"


def _required_ids(pack: Pack) -> list[str]:
    return [requirement.pack for requirement in pack.manifest.required]


def _loaded_before(pack: Pack) -> list[str]:
    return [*_required_ids(pack), *pack.manifest.after]


def _first_ready(waiting: dict[str, Pack]) -> Pack | None:
    return next((pack for pack in waiting.values() if waiting.keys().isdisjoint(_loaded_before(pack))), None)


def _first_in_cycle(waiting: dict[str, Pack]) -> Pack:
    """Follows what each pack waits for, until one comes round again."""
    walked = set()
    name = next(iter(waiting))
    while name not in walked:
        walked.add(name)
        name = next(other for other in _loaded_before(waiting[name]) if other in waiting)
    return waiting[name]


def _cycles(pack: Pack, waiting: Container[str]) -> Iterator[Fault]:
    for key, names in (("requires", _required_ids(pack)), ("after", pack.manifest.after)):
        for index, name in enumerate(names):
            if name in waiting:
                message = f"the packs {quoted(pack.id)} and {quoted(name)} wait for each other in a cycle"
                yield Fault(message, "take one of them out of the other's list", (key, index))


def _unmet_requirements(pack: Pack, installed: dict[str, Pack], blocked: Container[str]) -> Iterator[Fault]:
    for index, requirement in enumerate(pack.manifest.required):
        at = ("requires", index)
        name = quoted(requirement.pack)
        other = installed.get(requirement.pack)
        if other is None:
            message = f"this pack requires {name}, which is not installed, or is switched off"
            yield Fault(message, suggest(requirement.pack, installed), at)
        elif other.id in blocked:
            yield Fault(f"this pack requires {name}, which is broken", "mend it first", at)
        elif not requirement.is_met_by(other.manifest.version):
            message = f"this pack requires {quoted(pack.manifest.requires[index])}, but {name} has {_version_of(other)}"
            source = "Tumblebox" if other.builtin else name
            yield Fault(message, f"install a version of {source} that fits", at)


def _conflicts(pack: Pack, installed: dict[str, Pack]) -> Iterator[Fault]:
    for index, conflict in enumerate(pack.manifest.conflicting):
        other = installed.get(conflict.pack)
        if other is not None and conflict.is_met_by(other.manifest.version):
            unwanted = quoted(pack.manifest.conflicts[index])
            message = f"the pack {quoted(pack.id)} conflicts with {unwanted}, which is installed"
            yield Fault(message, "remove one of them", ("conflicts", index))
