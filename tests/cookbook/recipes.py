"""Playing the cookbook's recipes."""

from engine.packs.catalog import Catalog
from engine.packs.pack import read_pack
from engine.registry import GAMES
from tests.content import BUILT_IN, catalog_of, start
from tests.desk import ROOT

PACK = read_pack(ROOT / "examples" / "cookbook", GAMES)
COOKBOOK = Catalog([*BUILT_IN, PACK], GAMES)


def recipe(name, moves="", seed=0):
    """A session of one of the cookbook's own levels."""
    return start(COOKBOOK.level(f"cookbook:{name}"), moves, seed)


def cooked(text, moves="", seed=0):
    """A session of the level `case` in a text, which can use all that the cookbook defines."""
    mod = catalog_of(f'[pack]\nrequires = ["cookbook"]\n{text}', more=[PACK])
    return start(mod.level("mod:case"), moves, seed)
