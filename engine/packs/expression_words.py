"""The names in an expression's text and in a kind's, found without parsing, so that a faulty text has them too."""

import re

from schemas.base import fold
from schemas.rules.language import Language
from schemas.rules.scope import MINE, OTHER

TOKEN = re.compile(r"""(?P<quoted>"[^"]*"|'[^']*')|(?P<name>[^\W\d]\w*)|\d\w*|\S""")
"""A name in quotation marks, a bare name, a number, or one character of anything else."""


def split_prefix(name: str) -> tuple[str, str]:
    """`My_fuel` gives `My_` and `fuel`. Most names have no prefix."""
    for prefix in (MINE, OTHER):
        if name.lower().startswith(prefix):
            return name[: len(prefix)], name[len(prefix) :]
    return "", name


def split_layer(kind: str, language: Language) -> tuple[str, str]:
    """`plain egg` gives `plain` and `egg`. Most kinds are written with no layer."""
    words = kind.split()
    if len(words) == 2 and fold(words[1]) in language.layers:
        return words[0], fold(words[1])
    return kind.strip(), ""


def types_in(layer: str, language: Language) -> tuple[str, ...]:
    """The types of definition that a kind of this layer, or of any, may be."""
    return language.layers[layer] if layer else language.piece_types
