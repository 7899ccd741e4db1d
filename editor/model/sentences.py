"""A definition's rules as sentences: when, if, do, and to what. It knows no game, and no effect by name."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from editor.model import rule_menus
from editor.model.rule_edits import as_list, as_table
from editor.model.slots import COMMON_KEYS, TARGET, Slot
from editor.model.subject import Subject
from engine.core.words import as_a_sentence
from engine.packs.pack import title_from
from schemas.faults import KeyPath
from schemas.rules.selector import DEEPEST, Selector

Role = Literal["when", "if", "do", "what"]

_KEY = re.compile(r"\{([\w-]+)\}")
_OPTIONAL = re.compile(r"\[([^\]]*)\]")
_HELP_OPENING = re.compile(r"^.*?[Ww]hat (happens|each does|it does),? ")
_QUOTED = re.compile(r"('[^']*')")
_SIGNS = {
    "==": "is",
    "!=": "is not",
    ">=": "is at least",
    "<=": "is at most",
    ">": "is over",
    "<": "is under",
    "_": " ",
}
_SIGN = re.compile("|".join(_SIGNS))
_AREAS = {
    "self": "it",
    "other": "the other piece",
    "involved": "{} involved",
    "here": "{} here",
    "beside": "{} beside it",
    "around": "{} around it",
    "row": "{} in its row",
    "column": "{} in its column",
    "ahead": "{} ahead",
    "line": "{} in line with it",
    "connected": "{} connected to it",
    "all": "{}",
}
_FILTERS = {
    "offsets": "at {}",
    "within": "within {} steps",
    "radius": "within a radius of {}",
    "direction": "going {}",
    "from": "as seen from {}",
    "where": "where {}",
    "least": "if there are at least {}",
    "nearest": "(the nearest {})",
    "sort": "in order of {}",
    "first": "(the first {})",
    "random": "({} at random)",
}
_CRITERIA = {"goals": "To win,", "fails": "The game is lost if"}


class Phrase(NamedTuple):
    """A few words of a sentence."""

    role: Role
    words: str
    selector: KeyPath | None = None
    """Where the selector is written, if they are one."""


class Sentence(NamedTuple):
    """One line. A deeper one goes on from the last that is less deep."""

    depth: int
    phrases: list[Phrase]

    def __str__(self) -> str:
        return " ".join(phrase.words for phrase in self.phrases).replace(" ,", ",")


def sentences_of(subject: Subject) -> list[Sentence]:
    """All its rules. What cannot be read is passed over, as the list of problems tells of that."""
    table = Slot(subject.shape).table(subject.data)
    if table is None:
        return []
    sentences: list[Sentence] = []
    for name, key in table.shape.keys.items():
        value = subject.data.get(name)
        if value in (None, key.default):
            continue
        if rule_menus.holds_effects(key):
            when = _HELP_OPENING.sub("", key.help).partition(". ")[0].removesuffix(".")
            sentences.append(Sentence(0, [Phrase("when", f"{as_a_sentence(when)}:")]))
            sentences += _of_effects(table.key(name), (name,), value, depth=1)
        elif rule_menus.holds_rules(key):
            sentences += _of_tables(table.key(name), (name,), value, depth=0)
        elif key.formula:
            sentences.append(Sentence(0, [Phrase("when", f"{title_from(name)}:"), Phrase("if", spoken(value))]))
    return sentences


def spoken(value: Any) -> str:
    """An expression, with words for its signs."""
    if isinstance(value, list):
        return f"[{', '.join(map(spoken, value))}]"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    parts = (
        part.strip("'") if part[:1] == "'" else _SIGN.sub(lambda sign: f" {_SIGNS[sign[0]]} ", part)
        for part in _QUOTED.split(text)
    )
    return " ".join("".join(parts).split())


def selector_words(value: Any, depth: int = 0) -> str:
    """Such as `each egg beside it where turns is 1`."""
    table = as_table(value)
    kinds = " or ".join(map(str, as_list(table.get("kind"))))
    each = "each other" if table.get("others") else "each"
    noun = "each empty place" if table.get("empty") else f"{each} {kinds or 'piece'}"
    areas = [_AREAS.get(str(area).lower(), str(area)).format(noun) for area in as_list(table.get("area"))]
    words = [" and ".join(areas) or (noun if table else "it")]
    for name, wording in _FILTERS.items():
        if name in table and depth < DEEPEST:
            told = selector_words(table[name], depth + 1) if name == "from" else spoken(table[name])
            words.append(wording.format(told))
    return " ".join(words)


def _of_effects(slot: Slot, path: KeyPath, effects: Any, *, depth: int) -> Iterator[Sentence]:
    for index, effect in enumerate(as_list(effects)):
        table = slot.item().table(effect) if isinstance(effect, dict) and depth < DEEPEST else None
        if table is None:
            continue
        here = (*path, index)
        condition = [Phrase("if", f"if {spoken(effect['if'])},")] if "if" in effect else []
        yield Sentence(depth, [*condition, *_deed(table, here, effect)])
        yield from _of_lists_within(table, here, effect, depth=depth + 1)


def _of_lists_within(table: Slot, path: KeyPath, values: dict[str, Any], *, depth: int) -> Iterator[Sentence]:
    for name, key in table.shape.keys.items():
        if name in values and rule_menus.holds_effects(key):
            if name != "effects":
                yield Sentence(depth - 1, [Phrase("if", f"or {name}")])
            yield from _of_effects(table.key(name), (*path, name), values[name], depth=depth)
        elif name in values and rule_menus.holds_rules(key):
            yield from _of_tables(table.key(name), (*path, name), values[name], depth=depth)


def _of_tables(slot: Slot, path: KeyPath, tables: Any, *, depth: int) -> Iterator[Sentence]:
    """Goals, timers, options and the like."""
    name = str(path[-1])
    for index, values in enumerate(as_list(tables)):
        table = slot.item().table(values) if isinstance(values, dict) else None
        if table is None:
            continue
        if name in _CRITERIA:
            yield Sentence(depth, [Phrase("when", _CRITERIA[name]), Phrase("if", spoken(values.get("if", "")))])
            continue
        heading = Phrase("when", title_from(name).removesuffix("s"))
        yield Sentence(depth, [heading, *_further_keys(table, (*path, index), values, told=set())])
        yield from _of_lists_within(table, (*path, index), values, depth=depth + 1)


def _deed(table: Slot, path: KeyPath, effect: dict[str, Any]) -> list[Phrase]:
    """An effect's own wording, and after it any key that this leaves out."""
    wording = getattr(table.shape.model, "wording", "") or str(effect.get("do", ""))
    wording = _OPTIONAL.sub(lambda part: part[1] if effect.keys() >= set(_KEY.findall(part[1])) else "", wording)
    phrases = []
    for index, part in enumerate(_KEY.split(wording)):
        is_a_key = index % 2 == 1
        phrases.append(_value(table, (*path, part), effect.get(part)) if is_a_key else Phrase("do", part.strip()))
    told = {*_KEY.findall(wording), *COMMON_KEYS - {TARGET}}
    return [phrase for phrase in (*phrases, *_further_keys(table, path, effect, told=told)) if phrase.words]


def _further_keys(table: Slot, path: KeyPath, values: dict[str, Any], *, told: set[str]) -> Iterator[Phrase]:
    for name, key in table.shape.keys.items():
        if name in values and name not in told and not rule_menus.holds_rules(key):
            yield Phrase("do", f", {'for' if name == TARGET else title_from(name).lower()}")
            if values[name] is not True:
                yield _value(table, (*path, name), values[name])


def _value(table: Slot, path: KeyPath, value: Any) -> Phrase:
    key = table.key(str(path[-1]))
    if key.is_a(Selector):
        return Phrase("what", selector_words(value), selector=None if value is None else path)
    value = key.shape.default if value is None else value
    if key.shape.caption:
        return Phrase("do", f"“{value}”")
    return Phrase("do", "" if value is None else spoken(value))
