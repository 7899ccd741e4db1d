"""Help for whoever types an expression: what is wrong with it so far, and which names could come next."""

import re
from functools import cache, cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from editor.model.shared_ends import shared_ends
from editor.model.subject import Subject
from engine.packs.expression_words import TOKEN
from schemas.base import fold
from schemas.faults import Fault
from schemas.rules.definitions import Counter
from schemas.rules.language import DIRECTION, KIND, NONE, NUMBER, TRUTH, ValueType
from schemas.rules.names import COUNTER
from schemas.rules.scope import Scope, within
from schemas.rules.values import RELATIVE_DIRECTIONS, Formula

_PLAIN_NUMBER = re.compile(r"-?[0-9]{1,18}([.,][0-9]+)?")
_NAME_SO_FAR = re.compile(r"\w*$")
_REST_OF_A_NAME = re.compile(r"\w*")
_REST_OF_A_QUOTED_NAME = re.compile(r"[\w:-]*['\"]?")
_COMPARED = re.compile(r"(\w+)\s*(?:[=!]=|(?:\snot)?\sin\s*[(\[]?(?:\s*(?:'[^']*'|\"[^\"]*\")\s*,)*)\s*$")
_COUNTED = re.compile(r"\bcount\s*\(\s*$")


class Offer(NamedTuple):
    """Something that could be typed."""

    text: str
    help: str


_FUNCTIONS = (
    Offer("count(", "How many pieces there are of a kind."),
    Offer("min(", "The least of two numbers or more."),
    Offer("max(", "The greatest of two numbers or more."),
    Offer("abs(", "A number without its sign."),
)
_WORDS = (
    Offer("and", "Both hold."),
    Offer("or", "Either holds."),
    Offer("not", "It does not hold."),
    Offer("in", "It is one of several: kind in ('a', 'b')."),
    Offer("if", "One value or another: 1 if done else 0."),
    Offer("else", "One value or another: 1 if done else 0."),
    Offer("true", "It always holds."),
    Offer("false", "It never holds."),
)


class Completed(NamedTuple):
    """A text with an offer taken, on each side of the cursor."""

    before: str
    after: str


def cursor_after(old: str, new: str) -> int:
    """Where an edit ended. A box does not tell where its cursor is."""
    _, tail = shared_ends(old, new)
    return len(new) - tail


@cache
def _reader(formula: Formula) -> TypeAdapter[Any]:
    return TypeAdapter(Annotated[Any, formula])


def _open_quote(text: str) -> int | None:
    """Where a quotation mark stands that has yet to be closed."""
    return next((token.start() for token in TOKEN.finditer(text) if token[0] in ("'", '"')), None)


def _start_of_name(text: str) -> int:
    """Where the name that a text ends in begins, with its quotation mark if it has one."""
    if (quote := _open_quote(text)) is not None:
        return quote
    name = _NAME_SO_FAR.search(text)
    return name.start() if name else len(text)


def _lengthens(offer: Offer, other: Offer) -> bool:
    return offer != other and offer.text.startswith(other.text)


def completed(text: str, cursor: int, offer: Offer) -> Completed:
    """The offer takes the place of the whole name that the cursor is in."""
    typed = text[:cursor]
    before = typed[: _start_of_name(typed)]
    rest = _REST_OF_A_NAME if _open_quote(typed) is None else _REST_OF_A_QUOTED_NAME
    replaced = rest.match(text, cursor)
    after = text[replaced.end() if replaced else cursor :]
    closes_count = _COUNTED.search(fold(before)) and not after.lstrip().startswith(")")
    return Completed(before + offer.text + (")" if closes_count else ""), after)


class ExpressionHelp:
    """For one key, in the scope of its place."""

    def __init__(self, subject: Subject, formula: Formula, scope: Scope) -> None:
        self._subject = subject
        self._formula = formula
        self._scope = scope

    def value_of(self, text: str) -> str | float:
        """What is to be written for a typed text. A plain number needs no quotes."""
        text = text.strip()
        if self._formula.gives != NUMBER or not _PLAIN_NUMBER.fullmatch(text):
            return text
        return int(text) if text.lstrip("-").isdecimal() else float(text.replace(",", "."))

    def faults(self, value: object) -> list[Fault]:
        """Just what `check` would say of it."""
        try:
            with within(self._scope):
                _reader(self._formula).validate_python(value, context=self._subject.links())
        except ValidationError as error:
            return [fault for found in error.errors() for fault in found["ctx"]["error"].faults]
        return []

    def typed_faults(self, text: str) -> list[Fault]:
        """The same for a text, with each span where it is in that text."""
        value = self.value_of(text)
        return self.faults(text if isinstance(value, str) else value)

    def offers(self, typed: str) -> list[Offer]:
        """What could finish the name that a text ends in: first what begins so, and then what has that in it."""
        start = _start_of_name(typed)
        begun = fold(typed[start:])
        before = typed[:start].lower()
        if before.endswith(("'", '"')) or begun[:1].isdecimal():
            return []
        if begun.startswith(("'", '"')):
            begun = begun[1:]
            offers = self._quoted_names(before) or self._kinds
        else:
            offers = [*self._quoted_names(before), *self._bare_directions(before), *self._names, *_FUNCTIONS, *_WORDS]
        fitting = [offer for offer in offers if begun in offer.text]
        starting = [offer for offer in fitting if offer.text.lstrip("'").startswith(begun)]
        if begun:  # `row` comes before `rows`.
            starting.sort(key=lambda offer: any(_lengthens(offer, other) for other in fitting))
        return starting + [offer for offer in fitting if offer not in starting]

    @cached_property
    def _names(self) -> list[Offer]:
        """Counters, and then facts from the most particular to the most general. A counter hides its namesake."""
        scope = self._scope
        counters = self._counters()
        helps = {name: f"A counter. {counter.about}".strip() for name, counter in counters.items()}
        facts = scope.facts()
        for name in (*scope.trigger.facts, *facts):
            helps.setdefault(name, facts[name].help.replace("`", ""))
        for prefix in filter(None, scope.prefixes()):
            for name, counter in counters.items():
                if counter.own:
                    helps.setdefault(prefix + name, "A counter of that piece's own.")
        return [Offer(name, words) for name, words in helps.items()]

    def _counters(self) -> dict[str, Counter]:
        names = self._subject.links().known(COUNTER, None)
        found = {name: self._subject.lookup(Counter, name) for name in names}
        return {name: counter for name, counter in found.items() if counter}

    @cached_property
    def _kinds(self) -> list[Offer]:
        return [Offer(f"'{kind}'", "A kind.") for kind in self._subject.kinds()]

    def _quoted_names(self, before: str) -> list[Offer]:
        """Those that make sense after a text."""
        language = self._scope.language
        if _COUNTED.search(before):
            return self._kinds + [Offer(f"'{layer}'", "Everything in this layer.") for layer in language.layers]
        wanted = self._type_after(before)
        if wanted == KIND:
            return [*self._kinds, Offer(f"'{NONE}'", "There is no such piece.")]
        words = (*language.directions, NONE) if wanted == DIRECTION and before else wanted.words
        return [Offer(f"'{word}'", "") for word in words]

    def _type_after(self, before: str) -> ValueType:
        if compared := _COMPARED.search(before):
            fact = self._scope.facts().get(compared[1])
            return fact.type if fact else NUMBER
        return TRUTH if before.strip() else self._formula.gives

    def _bare_directions(self, before: str) -> list[Offer]:
        if self._formula.gives != DIRECTION or before.strip():
            return []
        relative = RELATIVE_DIRECTIONS if "direction" in self._scope.trigger.facts else ()
        return [Offer(word, "A direction.") for word in (*self._scope.language.directions, *relative)]
