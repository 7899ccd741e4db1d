"""The types of definition that belong to no game, and so are written `[TYPE.NAME]`."""

from schemas.achievements import Achievement
from schemas.base import Definition
from schemas.campaign import Campaign
from schemas.language import Language
from schemas.music.piece import Music

NO_GAME = ""
"""Stands for the game in the name of such a definition."""

GAMELESS_TYPES: dict[str, type[Definition]] = {
    "achievement": Achievement,
    "campaign": Campaign,
    "language": Language,
    "music": Music,
}
"""A line here is all that a new type needs. `Catalog.gameless` gives the definitions of one."""
