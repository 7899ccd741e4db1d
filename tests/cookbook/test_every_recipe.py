import pytest

from engine.core.autoplay import prove
from engine.core.replay import read_replay, recording, sealed
from engine.core.storage import write_stored
from engine.registry import GAMES
from tests.content import start
from tests.cookbook.recipes import COOKBOOK, PACK


def test_the_cookbook_has_no_faults():
    assert [fault.render() for fault in COOKBOOK.diagnostics([PACK])] == []


@pytest.mark.parametrize("ref", [listing.id for listing in COOKBOOK.listings if listing.pack == PACK.id])
def test_the_bot_wins_and_a_save_from_half_way_ends_the_same(ref, tmp_path):
    level = COOKBOOK.level(ref)
    entry = GAMES[level.game]
    whole = start(level, seed=level.spec.seed or 0)
    proven, story = prove(whole, entry)
    assert proven, story

    moves = whole.script()
    half = start(level, ";".join(moves[: len(moves) // 2]), whole.seed)
    write_stored(tmp_path / "save", sealed(recording(entry, half, with_state=True)))
    resumed = read_replay(tmp_path / "save", GAMES).resume()
    resumed.play_all(moves[len(moves) // 2 :])
    assert resumed.report() == whole.report()
