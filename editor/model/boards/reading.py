"""Reading the values of a draft, which may be faulty, in every form that the schemas accept."""

from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from engine.core.errors import UserError
from schemas.base import Number, Whole
from schemas.faults import Faulty
from schemas.grids import rows_in

T = TypeVar("T")


class TooFaulty(UserError):
    """A draft cannot be shown or changed on the canvas. The message says what to mend."""


class Reader(Generic[T]):
    """Reads one form of value with the schemas' own type, so that the two cannot disagree."""

    def __init__(self, annotation: Any, wanted: str) -> None:
        self._annotation = annotation
        self._wanted = wanted

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._annotation, config=ConfigDict(allow_inf_nan=False))

    def read(self, value: object, what: str) -> T:
        """The value as the rules see it. `what` names it, for the message if it cannot be read."""
        if value is None:
            raise TooFaulty(f"{what} must be given")
        try:
            return self._adapter.validate_python(value)
        except ValidationError:
            raise TooFaulty(f"{what} must be {self._wanted}") from None


WHOLE = Reader[int](Whole, "a whole number")
NUMBER = Reader[float](Number, "a number")


def read_list(value: object, what: str) -> list[Any]:
    """The very list, so that it can be changed in place."""
    if not isinstance(value, list):
        raise TooFaulty(f"{what} must be a list")
    return value


def read_tables(value: object, what: str) -> list[dict[str, Any]]:
    """The very list of tables."""
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise TooFaulty(f"{what} must be a list of tables")
    return value


def read_names(value: object, what: str) -> list[str]:
    """Names, from a list or from one string. Those of a list still know the pack that they were inherited from."""
    if isinstance(value, str):
        return value.split()
    if not isinstance(value, list) or not all(isinstance(name, str) for name in value):
        raise TooFaulty(f"{what} must be a list of names")
    return list(value)


def read_drawing(value: object, what: str) -> list[str]:
    """The rows of a drawing, from one string or from a list of rows."""
    try:
        return rows_in(value)
    except Faulty:
        raise TooFaulty(f"{what} must be a drawing of at least one row") from None
