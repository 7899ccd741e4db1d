"""What is wrong with the phrases of a `[language.CODE]`. A phrase with an error stays English."""

import re
from collections.abc import Iterator

from engine.core.words import COUNT, OTHER, PLACEHOLDER
from engine.packs.raw_values import kind_of
from schemas.faults import Fault, KeyPath, did_you_mean, listed, nearest, quoted
from schemas.language import Language, Plurals

PLURAL_FORMS = (*Plurals.model_fields, OTHER)

_BRACES = re.compile(r"\{[^{}]*\}|[{}]")
_LONGEST = 4000


def phrase_faults(language: Language) -> list[Fault]:
    """Those of all its phrases."""
    return [fault for english, written in language.words.items() for fault in faults_of_phrase(english, written)]


def faults_of_phrase(english: str, written: object) -> Iterator[Fault]:
    """Those of one translation, which may be a table of plural forms. A blank one is only not made yet."""
    at = ("words", english)
    if not isinstance(written, dict):
        yield from _faults_of_text(english, written, at, may_omit="")
        return
    for form, text in written.items():
        if form in PLURAL_FORMS:
            yield from _faults_of_text(english, text, (*at, form), may_omit="" if form == OTHER else f"{{{COUNT}}}")
        else:
            hint = f"choose from {listed(PLURAL_FORMS)}; a phrase with a full stop in it needs quotation marks"
            yield Fault(f"{quoted(form)} is not a plural form", hint, (*at, form), on_key=True)
    if any(written.values()) and not written.get(OTHER) and written.keys() <= set(PLURAL_FORMS):
        message = f'this has no "{OTHER}", so a count with no form of its own is shown in English'
        yield Fault(message, f'add {OTHER} = "…"', at, warning=True)


def _faults_of_text(english: str, text: object, at: KeyPath, *, may_omit: str) -> Iterator[Fault]:
    if not isinstance(text, str):
        yield Fault(f"a translation must be text, not {kind_of(text)}", "put it in quotation marks", at)
        return
    if len(text) > _LONGEST:
        yield Fault(f"this translation is longer than the limit of {_LONGEST:,} characters", at=at)
        return
    known = list(dict.fromkeys(_BRACES.findall(english)))
    lacking = [one for one in known if one not in text and PLACEHOLDER.fullmatch(one)]
    unknown = [found for found in _BRACES.finditer(text) if found[0] not in known]
    for found in unknown:
        yield Fault(_message_for(found[0]), _hint_for(found[0], known, lacking), at, span=found.span())
    left_out = [one for one in lacking if one != may_omit]
    if text and left_out and not unknown:
        message = f"this translation leaves out {listed(left_out, 'and')}"
        yield Fault(message, "put it in, spelt as in the English", at, warning=True)


def _message_for(braced: str) -> str:
    if len(braced) == 1:
        return f"this {braced} has no partner"
    return f"the English has no placeholder {quoted(braced)}"


def _hint_for(braced: str, known: list[str], lacking: list[str]) -> str:
    if not known:
        return "this phrase has no placeholders, so take it out"
    if meant := lacking[0] if len(lacking) == 1 else nearest(braced, known):
        return f"{did_you_mean(meant)} A placeholder is never translated"
    return f"it has {listed(known, 'and')}; a placeholder is never translated"
