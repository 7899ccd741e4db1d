"""Putting a language together: its conventions, then the translation that ships, then each pack's in load order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

import tomli

from engine.core.errors import UserError
from engine.core.words import ENGLISH, OTHER, Language, Translation
from engine.packs.catalog import Catalog
from schemas import language as written
from schemas.base import fold
from schemas.faults import listed, quoted
from schemas.plural_rules import read_plural_rule

SHIPPED_FOLDER = Path(__file__).parent / "shipped"
"""It holds `CODE.toml` for each translation that comes with the game. No other language is slowed by them."""
_CONVENTIONS = Path(__file__).parent / "conventions.toml"

T = TypeVar("T")


class Offer(NamedTuple):
    """A language that the player can choose."""

    code: str
    title: str
    """In the language itself, so it is never translated. Nor is `about`."""
    about: str = ""


def normal_code(code: str) -> str:
    """`pt_BR` is `pt-br`."""
    return fold(code).replace("_", "-")


def languages_on_offer(catalog: Catalog) -> list[Offer]:
    """English, and then every other in the order of their codes."""
    others = sorted(_codes(catalog) - {ENGLISH.code})
    return [Offer(ENGLISH.code, ENGLISH.title), *(_offer(code, layers_of(catalog, code)) for code in others)]


def offered_code(catalog: Catalog, code: str) -> str:
    """The code of the language that a command line names. Raises a UserError if there is none."""
    codes = sorted(_codes(catalog))
    if normal_code(code) not in codes:
        raise UserError(f"there is no language {quoted(code)}; choose from {listed(codes)}, or add a pack that has it")
    return normal_code(code)


def layers_of(catalog: Catalog, code: str) -> list[written.Language]:
    """All that is said of a language, the weakest first. `pt-br` starts from `pt`."""
    layers = []
    for one in dict.fromkeys([code.partition("-")[0], code]):
        if one != ENGLISH.code:
            layers += [*_in_file(_CONVENTIONS, one), *_in_file(SHIPPED_FOLDER / f"{one}.toml", one)]
        layers += _in_packs(catalog, one)
    return layers


def assembled(code: str, layers: Sequence[written.Language]) -> Language:
    """The language that these make."""
    if not layers:
        return ENGLISH
    language = Language(
        code,
        title=_offer(code, layers).title,
        words=dict(pair for layer in layers for pair in _usable_words(layer)),
        decimal=_last([layer.decimal for layer in layers], ENGLISH.decimal),
        thousands=_last([layer.thousands for layer in layers], ENGLISH.thousands),
    )
    plurals = plurals_of(layers)
    return language if plurals is None else replace(language, plural_form=_form_chooser(plurals))


def plurals_of(layers: Sequence[written.Language]) -> dict[str, str] | None:
    """The rule of each form but `other`, if any of these gives rules."""
    plurals = _last([layer.plurals for layer in layers], None)
    return None if plurals is None else plurals.model_dump(exclude_defaults=True)


def _codes(catalog: Catalog) -> set[str]:
    shipped = {path.stem for path in SHIPPED_FOLDER.glob("*.toml")}
    return {ENGLISH.code, *shipped, *(normal_code(key.name.name) for key in catalog.gameless_keys("language"))}


def _offer(code: str, layers: Sequence[written.Language]) -> Offer:
    title = _last([layer.title or None for layer in layers], code)
    return Offer(code, title, about=_last([layer.about or None for layer in layers], ""))


def _last(values: Sequence[T | None], otherwise: T) -> T:
    return next((value for value in reversed(values) if value is not None), otherwise)


@cache
def _in_file(path: Path, code: str) -> list[written.Language]:
    languages = tomli.loads(path.read_text(encoding="utf-8"))["language"] if path.is_file() else {}
    return [written.Language.model_validate(languages[code])] if code in languages else []


def _in_packs(catalog: Catalog, code: str) -> Iterator[written.Language]:
    for key in catalog.gameless_keys("language"):
        if normal_code(key.name.name) == code:
            _, definition = catalog.resolve(key)
            if isinstance(definition, written.Language):
                yield definition


def _usable_words(layer: written.Language) -> Iterator[tuple[str, Translation]]:
    """A blank or a faulty phrase is left out, so it hides no earlier translation."""
    from engine.packs.phrase_checks import faults_of_phrase

    for english, translation in layer.words.items():
        is_made = any(translation.values()) if isinstance(translation, dict) else translation
        if is_made and all(fault.warning for fault in faults_of_phrase(english, translation)):
            yield english, translation


def _form_chooser(plurals: dict[str, str]) -> Callable[[float], str]:
    rules = {form: read_plural_rule(rule) for form, rule in plurals.items()}
    return lambda count: next((form for form, holds in rules.items() if holds(count)), OTHER)
