"""Which music plays in the launcher and the menus."""

from functools import lru_cache

from engine.core.level import bare
from engine.packs.catalog import Catalog
from schemas.common import Music

_NAME = "menus"


@lru_cache(maxsize=1)
def menu_music(catalog: Catalog) -> Music | None:
    """The last `[music.menus]` to load, so a pack's takes the place of the built-in one."""
    offered = [music for ref, music in catalog.gameless(Music).items() if bare(ref) == _NAME]
    return offered[-1] if offered else None
