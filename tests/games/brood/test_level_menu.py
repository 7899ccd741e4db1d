"""The field of eggs."""

from unittest.mock import MagicMock

from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.app import App
from engine.shell.screens.navigator import ScreenNavigator
from tests.content import case, toml, write


def test_the_turf_is_painted_again_for_a_page_with_as_many_cells_in_another_shape(tmp_path):
    """Six eggs and their perches are two rows of six. Eight and theirs are three rows of four."""
    names = [f"nest-{number}" for number in range(14)]
    level = case("brood", grid="..", birds=[{"kind": "plain", "at": [0, 0]}], eggs=[{"kind": "simple", "at": [0, 1]}])
    levels = "\n".join(level.replace("case", name) for name in names)
    chapters = [{"levels": names[:6]}, {"levels": names[6:]}]
    write(tmp_path, {"mod.toml": f"{levels}\n[campaign.walk]\nchapters = {toml(chapters)}"})
    app = App(Library(GAMES, [tmp_path]), navigator=ScreenNavigator)
    menu = GAMES["brood"].parts.menu()(app, GAMES["brood"], "mod:nest-0")
    painter = MagicMock()
    for page, eggs in enumerate([6, 8]):
        menu.open_page(page, focus=0)
        assert len(menu.items) == eggs
        menu.draw_ground(painter)
    first, second = (call.args[0] for call in painter.backdrop.call_args_list)
    assert first != second
