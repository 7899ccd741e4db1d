"""What Pebbles content may say."""

from pydantic import Field

from schemas.base import Definition, Whole
from schemas.common import COMMON_TYPES, BaseLevel


class Level(BaseLevel):
    """A heap of pebbles, to be taken away in as few handfuls as can be."""

    heap: Whole = Field(ge=1, le=20, description="How many pebbles there are.")
    handful: Whole = Field(3, ge=1, le=20, description="The most that one move takes.")


TYPES: dict[str, type[Definition]] = {"level": Level, **COMMON_TYPES}
