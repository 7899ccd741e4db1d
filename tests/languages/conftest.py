import pytest

from engine.art.fonts import PackFonts
from engine.art.lettering import use_pack_fonts
from engine.core.words import ENGLISH, use_language


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_language(ENGLISH)
    use_pack_fonts(PackFonts)
