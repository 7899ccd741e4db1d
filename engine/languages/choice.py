"""Keeping the language in use, and its fonts, true to the player's choice and to the packs."""

from functools import partial

from engine.art.fonts import Font, PackFonts
from engine.art.lettering import use_pack_fonts
from engine.core.words import ENGLISH, use_language
from engine.languages.assembling import assembled, layers_of, normal_code
from engine.packs.catalog import Catalog
from schemas import language as written


class LanguageChoice:
    """A language whose pack has gone is English until it is back."""

    def __init__(self, *, forced: str | None = None) -> None:
        self.forced = forced
        """The code that the command line gave. It holds for this run, until the player chooses another."""
        self.code = ENGLISH.code
        self._layers: list[written.Language] | None = None
        self._catalog: Catalog | None = None
        self._has_used_pack_fonts = False

    def follow(self, catalog: Catalog, setting: str) -> bool:
        """Puts the language in use, and says whether any text could now be drawn otherwise."""
        code = normal_code(self.forced or setting)
        if catalog is self._catalog and code == self.code:
            return False
        layers = layers_of(catalog, code)
        has_changed = layers != self._layers
        if has_changed:
            use_language(assembled(code, layers))
        use_pack_fonts(partial(self._pack_fonts, catalog, layers))
        self.code = code
        self._layers = layers
        self._catalog = catalog
        return has_changed or self._has_used_pack_fonts

    def _pack_fonts(self, catalog: Catalog, layers: list[written.Language]) -> PackFonts:
        """Any language's font may be needed, if only for its own name in the settings."""
        own = [layer.font for layer in reversed(layers) if layer.font]
        fonts = {ref: Font.from_pack(data) for ref, data in catalog.fonts().items()}
        self._has_used_pack_fonts = bool(fonts)
        return PackFonts(preferred=[fonts[ref] for ref in own if ref in fonts], others=list(fonts.values()))
