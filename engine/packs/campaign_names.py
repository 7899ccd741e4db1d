"""What a command line means by a name that may be a level's or a campaign's."""

from collections.abc import Callable

from engine.core.errors import UserError
from engine.packs.campaigns import campaigns_in
from engine.packs.diagnostics import ContentError, errors_in
from engine.packs.library import Library
from schemas.base import fold
from schemas.faults import VERY_LIKE, did_you_mean, nearest, quoted

_PREFIX = "campaign."


def levels_called(library: Library, text: str, *, tell: Callable[[str], None]) -> list[str]:
    """The ids of a campaign's levels, or of one level. Where they share an id, `campaign.ID` means the campaign."""
    ref = fold(text)
    unprefixed = ref.removeprefix(_PREFIX)
    if unprefixed != ref and (levels := _levels_of_campaign(library, unprefixed)):
        return levels
    try:
        level = library.find_level(text)
    except UserError as error:
        if levels := _levels_of_campaign(library, ref):
            return levels
        if meant := nearest(unprefixed, campaigns_in(library.catalog), VERY_LIKE):
            raise UserError(f"there is no level or campaign called {quoted(text)}; {did_you_mean(meant)}") from error
        raise
    if ref in campaigns_in(library.catalog):
        tell(f"{ref} is both a level and a campaign. This is the level; for the campaign, write {_PREFIX}{ref}")
    return [level]


def _levels_of_campaign(library: Library, ref: str) -> list[str]:
    """Nothing, if there is none of that id. Raises ContentError if it is broken."""
    catalog = library.catalog
    if campaign := campaigns_in(catalog).get(ref):
        return list(campaign.levels)
    for key in catalog.gameless_keys("campaign"):
        if key.ref == ref:
            raise ContentError(errors_in(catalog.diagnose(key)))
    return []
