"""A language that players can choose: its phrases, its plurals, its numbers and its font."""

from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, Field

from schemas.base import CosmeticDefinition, File, Model
from schemas.plural_rules import read_plural_rule


def _readable(rule: str) -> str:
    if rule:
        read_plural_rule(rule)
    return rule


PluralRule = Annotated[str, Field(max_length=500), AfterValidator(_readable)]


class Plurals(Model):
    """Which counts take each form. The first that fits is taken, and otherwise `other`."""

    zero: PluralRule = Field("", description="Which counts take this form, such as `n = 0`.")
    one: PluralRule = Field("", description="The same, such as `n % 10 = 1 and n % 100 != 11`.")
    two: PluralRule = Field("", description="The same, such as `n = 2`.")
    few: PluralRule = Field("", description="The same, such as `n = 2..4`.")
    many: PluralRule = Field("", description="The same, such as `n % 10 = 0, 5..9`.")


class Language(CosmeticDefinition):
    """Words in a language. Its name is the language's code, such as `de` or `pt-br`. Any pack may add to one."""

    titled_by_name: ClassVar[bool] = False

    font: Annotated[str, File("font")] = Field(
        "", description="A TrueType or OpenType font, for letters that are not Latin, Cyrillic or Greek."
    )
    decimal: str | None = Field(None, min_length=1, max_length=1, description="What stands before the decimals.")
    thousands: str | None = Field(None, max_length=1, description="What stands between the thousands.")
    plurals: Plurals | None = Field(None, description="Its plural forms, each with a rule as Unicode's CLDR writes it.")
    # Each is judged by itself, so that one faulty phrase does not cost the player all the others.
    words: Annotated[dict[str, Any], "phrases"] = Field(
        {}, description="Each English phrase with its translation, or with a table of its plural forms."
    )
