"""TOML's values as plain data: finding one, planting one, and telling what has changed between two."""

import json
from collections import defaultdict, deque
from collections.abc import Mapping
from typing import Any

from editor.model.shared_ends import shared_ends
from schemas.faults import KeyPath

_MOST_CANDIDATES = 8
"""An item that has changed is compared with this many old ones, to find which it was."""


def dig(data: Any, path: KeyPath) -> Any:
    """The value at a path, or None."""
    for step in path:
        if isinstance(data, dict):
            data = data.get(step)
        elif isinstance(data, list) and isinstance(step, int) and step < len(data):
            data = data[step]
        else:
            return None
    return data


def planted(data: Any, path: KeyPath, value: Any) -> Any:
    """A copy of `data` with a value at a path. None takes it away, as TOML has no such value."""
    if not path:
        return _as_parsed(value)
    step = path[0]
    inner = planted(dig(data, (step,)), path[1:], value)
    if isinstance(step, int):
        items = list(data) if isinstance(data, list) else []
        items[step : step + 1] = [] if inner is None else [inner]
        return items
    table = dict(data) if isinstance(data, dict) else {}
    table[step] = inner
    return {key: item for key, item in table.items() if item is not None}


def _as_parsed(value: Any) -> Any:
    """A copy of a value, in the types that parsing would give it."""
    if isinstance(value, Mapping):
        return {key: _as_parsed(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [_as_parsed(item) for item in value]
    return value


def same(old: Any, new: Any) -> bool:
    """Whether two values mean the same. Unlike in Python, `true` is not 1, and `nan` is itself."""
    if old is new:
        return True
    if isinstance(old, dict):
        return isinstance(new, dict) and old.keys() == new.keys() and all(same(old[key], new[key]) for key in old)
    if isinstance(old, list):
        if not isinstance(new, list) or len(old) != len(new):
            return False
        return repr(old) == repr(new) or all(map(same, old, new))  # On a long list, the first is many times as quick.
    if old == new:
        return isinstance(old, bool) == isinstance(new, bool)
    return isinstance(old, float) and repr(old) == repr(new)


def merged(base: Any, *, mine: Any, theirs: Any) -> Any:
    """A value with two changes that were each made to `base`. Where they clash, `mine` stands."""
    if same(base, theirs):
        return mine
    if same(base, mine):
        return theirs
    versions = base, mine, theirs
    if all(isinstance(version, dict) for version in versions):
        table = {key: merged(base.get(key), mine=mine.get(key), theirs=theirs.get(key)) for key in mine | theirs}
        return {key: value for key, value in table.items() if value is not None}
    if all(map(holds_tables, versions)) and len(theirs) == len(base):
        return [
            item if source is None else merged(base[source], mine=item, theirs=theirs[source])
            for source, item in zip(origins(base, mine), mine, strict=True)
        ]
    return mine


def holds_tables(value: Any) -> bool:
    """Whether it is a list of one table or more. A None that marks where an item went is passed over."""
    if not isinstance(value, list):
        return False
    items = [item for item in value if item is not None]
    return bool(items) and all(isinstance(item, dict) for item in items)


def renamed_keys(old: dict[str, Any], new: dict[str, Any]) -> dict[str, str]:
    """The keys of a table that have kept their place and their value under another name, each with that name."""
    if len(old) != len(new):
        return {}
    return {
        before: after
        for before, after in zip(old, new, strict=True)
        if before not in new and after not in old and same(old[before], new[after])
    }


def origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each item of a changed list, its index in the old one, or None if it is new.

    Among equal items it cannot be told which one went. A caller that knows leaves None in its place in `new`,
    and that place gets no answer.
    """
    if None in new:
        return [index for index, item in enumerate(new) if item is not None]
    head, tail = shared_ends(old, new, same)
    middle = _matched(old[head : len(old) - tail], new[head : len(new) - tail])
    shifted = [None if index is None else head + index for index in middle]
    return [*range(head), *shifted, *range(len(old) - tail, len(old))]


def _matched(old: list[Any], new: list[Any]) -> list[int | None]:
    found = _equal_items(old, new)
    is_plain_row = len(old) == len(new) and not any(isinstance(item, dict | list) for item in new)
    if is_plain_row and None in found:  # A number that now equals its neighbour has not moved.
        return list(range(len(old)))
    unclaimed = set(range(len(old))).difference(found)
    spare = len(unclaimed) - found.count(None)
    following = 0
    for place, item in enumerate(new):
        index = found[place]
        if index is None and following in unclaimed:
            reach = min(max(spare, 0) + 1, _MOST_CANDIDATES)
            candidates = sorted(unclaimed.intersection(range(following, following + reach)))
            likenesses = [_likeness(old[candidate], item) for candidate in candidates]
            index = candidates[likenesses.index(max(likenesses))]
            unclaimed.remove(index)
            found[place] = index
        if index is not None:
            following = index + 1
    return found


def _equal_items(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new item, an old one that equals it. One that is in the same place comes first."""
    unmoved = set[int]()
    if len(old) == len(new):
        unmoved = {index for index, item in enumerate(old) if same(item, new[index])}
    waiting: defaultdict[str, deque[int]] = defaultdict(deque)
    for index, item in enumerate(old):
        if index not in unmoved:
            waiting[_fingerprint(item)].append(index)
    found: list[int | None] = []
    for index, item in enumerate(new):
        if index in unmoved:
            found.append(index)
        else:
            equals = waiting[_fingerprint(item)]
            found.append(equals.popleft() if equals else None)
    return found


def _fingerprint(item: Any) -> str:
    """A text that equal items share, whatever the order of their keys."""
    return json.dumps(item, sort_keys=True, default=repr)


def _likeness(old: Any, new: Any) -> int:
    if isinstance(old, dict) and isinstance(new, dict):
        return sum(same(value, new.get(key)) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return sum(map(same, old, new))
    return 0


def staying(sources: list[int | None]) -> set[int]:
    """Of the old items among some `origins`, those that can stay where they are while the rest move past them."""
    kept = set()
    last = -1
    for index in sources:
        if index is not None and index > last:
            kept.add(index)
            last = index
    return kept
