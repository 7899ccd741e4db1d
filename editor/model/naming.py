"""Which name a new, a copied or a renamed definition can have."""

from collections.abc import Iterable, Iterator
from itertools import count

from editor.model.workspace import Workspace
from engine.core.errors import UserError
from engine.packs.bundling import name_from
from engine.packs.expression_words import split_prefix
from engine.packs.names import Key
from engine.packs.pack import Name
from engine.packs.pack_tables import types_of
from schemas.base import Definition
from schemas.faults import quoted
from schemas.rules.definitions import Counter, triggers_of
from schemas.rules.names import COUNTER
from schemas.rules.scope import Scope, SpeaksLanguage

_LONGEST_NAME = 80


def model_of(work: Workspace, name: Name) -> type[Definition]:
    """The model of a definition's type."""
    return types_of(work.catalog.games, name.game).get(name.type, Definition)


def is_counter(work: Workspace, name: Name) -> bool:
    """Whether expressions read it by its name, which must then be one word."""
    return issubclass(model_of(work, name), Counter)


def name_for(work: Workspace, like: Name, title: str) -> str:
    """The name that goes with a title: `time-left`, or for a counter `time_left`."""
    name = name_from(title)
    return name.replace("-", "_") if is_counter(work, like) else name


def numbered(stem: str, ending: str = "", joiner: str = "-", *, longest: int = _LONGEST_NAME) -> Iterator[str]:
    """`STEM`, `STEM-2` and so on, each cut short enough to be a name."""
    for number in count(1):
        whole_ending = ending if number == 1 else f"{ending}{joiner}{number}"
        yield stem[: longest - len(whole_ending)] + whole_ending


def free_name(work: Workspace, pack_id: str, wanted: Name, ending: str = "") -> str:
    """The first of the numbered names that a pack has yet to use. `ending` is a word to put before the number."""
    joiner = "_" if is_counter(work, wanted) else "-"
    taken = {name.name for name in work.catalog.packs[pack_id].all_tables if name.type == wanted.type}
    names = numbered(wanted.name, joiner + ending if ending else "", joiner)
    return next(name for name in names if name not in taken)


def require_fit_name(work: Workspace, key: Key) -> None:
    """Raises a UserError for a name that its type cannot have, or that would change what expressions mean."""
    name = key.name.name
    if fault := model_of(work, key.name).name_fault(name):
        raise UserError(f"{fault.message}: {fault.hint}")
    if not is_counter(work, key.name):
        return
    if name in _facts_of(work, key.name.game):
        raise UserError(f"{quoted(name)} is a fact that expressions read, and a counter would hide it")
    prefix, stem = split_prefix(name)
    if prefix and work.catalog.names.found(key.pack, key.name.game, COUNTER, stem):
        raise UserError(f"{quoted(name)} already means a piece's {quoted(stem)} in expressions")


def require_no_rival_counter(work: Workspace, key: Key, new_name: str, packs: Iterable[str]) -> None:
    """An expression cannot say whose counter it means, so the new name must mean no other in these packs."""
    for pack in packs:
        rival = work.catalog.names.found(pack, key.name.game, COUNTER, new_name)
        if rival and rival != key:
            raise UserError(f"in the pack {quoted(pack)}, {quoted(new_name)} already means the counter {rival.ref}")


def _facts_of(work: Workspace, game: str) -> set[str]:
    facts: set[str] = set()
    for model in work.catalog.games[game].types.values():
        if issubclass(model, SpeaksLanguage):
            for trigger in triggers_of(model).values():
                facts.update(Scope(model.language).under(trigger).with_piece().facts())
    return facts
