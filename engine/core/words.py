"""The one way that words reach a player. A phrase is known by its English, and stays English until it is translated.

    tr("Continue")                                         words of the code
    tr("Level {number}: {title}", number=3, title=name)    whole sentences with named placeholders, never joined bits
    tr("{count} moves", one="{count} move", count=moves)   a plural: `count` chooses the form
    number_text(12345.5)                                   a number alone: 12,345.5 or 12.345,5
    PAUSED = phrase("Paused")  ...  tr(PAUSED)             a constant, which is translated later
    raise IllegalMove(phrase("no bird at {cell}", cell=c)) words of the rules, which stay English...
    translated(str(error))                                 ...until they are drawn
    translated(level.title)                                text from a pack

`pack words` finds phrases by reading the source, so give `tr` and `phrase` a literal string, and never an f-string.
Translate as late as you can: as a screen is drawn or built, never as a module is imported. Store, compare and print
only English. The Painter and the widgets draw what they are given, so their callers translate.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from types import MappingProxyType
from typing import Self

PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
"""All the markup that a phrase has. Any other brace is only a brace."""
COUNT = "count"
"""The placeholder that chooses a plural's form."""
OTHER = "other"
"""The form for every count that has none of its own."""

Translation = str | Mapping[str, str]
"""One text, or a text for each plural form."""


def _one_or_other(count: float) -> str:
    return "one" if count == 1 else OTHER


@dataclass(frozen=True, eq=False)
class Language:
    """All that the packs say of one language."""

    code: str
    title: str
    words: Mapping[str, Translation] = field(default_factory=dict)
    plural_form: Callable[[float], str] = _one_or_other
    decimal: str = "."
    thousands: str = ","


ENGLISH = Language("en", "English")
_in_use = ENGLISH


class Phrase(str):
    """English text that remembers how it was made, so that it can be translated when it is drawn."""

    template: str
    one: str = ""
    values: Mapping[str, object] = MappingProxyType({})

    def __str__(self) -> Self:
        return self  # So `str(error)` is still a Phrase.


def use_language(language: Language) -> None:
    """Makes this the language of all that is translated from now on. Only the shell calls it."""
    global _in_use
    _in_use = language


def tr(english: str, /, *, one: str = "", **values: object) -> str:
    """A phrase in the player's language, with its placeholders filled.

    A number is written in the language's way, so give a seed or a year as `str(seed)`. A Phrase is translated. Any
    other value, such as a player's name, is put in as it is: give a pack's text as `translated(level.title)`.
    `one` is the English for a `count` of 1.
    """
    if isinstance(english, Phrase):
        one = one or english.one
        values = {**english.values, **values}
        english = english.template
    count = values.get(COUNT)
    template = _translation(english, count) or (one if one and count == 1 else english)
    return _filled(template, values, _value_text) if values else template


def phrase(english: str, /, *, one: str = "", **values: object) -> Phrase:
    """Marks a phrase that is translated later, by `tr` or `translated`. Until then it is its English, in any language.

    It is for constants, and for what rules make: headlines, units, reasons and the messages of illegal moves.
    Placeholders may be filled now, or later by `tr`.
    """
    template = one if one and values.get(COUNT) == 1 else english
    marked = Phrase(_filled(template, values, _english_value_text) if values else template)
    marked.template = english
    marked.one = one
    marked.values = values
    return marked


def pack_phrase(text: str, *, lower: bool = False) -> Phrase:
    """A pack's text as a value in a Phrase. With `lower`, its English has small letters, to stand in a sentence."""
    marked = Phrase(text.lower() if lower else text)
    marked.template = text
    return marked


def number_phrase(number: float) -> Phrase:
    """A number that rules put into words, with all its decimals. It is drawn in the player's way."""
    return phrase("{number}", number=number if isinstance(number, int) else Decimal(f"{number:g}"))


def translated(text: str, *, count: float | None = None) -> str:
    """Text that was made elsewhere, in the player's language: a pack's title, about or goal, or a Phrase.

    Braces in a pack's text are only braces. `count` chooses the form of a word that follows a figure, such as a unit.
    """
    if not isinstance(text, Phrase):
        return _translation(text, count) or text
    return tr(text) if text.values else _translation(text.template, count) or text


def number_text(number: float, *, decimals: int | None = None, signed: bool = False) -> str:
    """A number as the player's language writes it. Unless told, it has one decimal, and that only if it needs one."""
    if decimals is None:
        decimals = 0 if number == int(number) else 1
    return _in_own_way(f"{number:{'+' if signed else '-'},.{decimals}f}")


def as_a_sentence(words: str) -> str:
    """With a capital first letter. Unlike with `capitalize`, the names within it keep theirs."""
    return words[:1].upper() + words[1:]


def _in_own_way(english_number: str) -> str:
    whole, point, fraction = english_number.partition(".")
    return whole.replace(",", _in_use.thousands) + (_in_use.decimal if point else "") + fraction


def _translation(english: str, count: object) -> str:
    """Nothing, if the language lacks the phrase."""
    found = _in_use.words.get(english, "")
    if isinstance(found, str):
        return found
    form = _in_use.plural_form(count) if isinstance(count, int | float) else OTHER
    return found.get(form) or found.get(OTHER, "")


def _value_text(value: object) -> str:
    if isinstance(value, Phrase):
        return translated(value)
    if isinstance(value, int | float | Decimal):
        return _in_own_way(_english_value_text(value))
    return str(value)


def _english_value_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.0f}" if value.is_integer() else f"{value:,.1f}"
    if isinstance(value, Decimal):
        return f"{value:,f}"
    if isinstance(value, int):
        return f"{value:,}"
    return str(value)


def _filled(template: str, values: Mapping[str, object], write: Callable[[object], str]) -> str:
    """In one pass, so that braces inside a value are never read as placeholders."""

    def value_for(placeholder: re.Match[str]) -> str:
        name = placeholder[1]
        return write(values[name]) if name in values else placeholder[0]

    return PLACEHOLDER.sub(value_for, template)
