import pytest

from engine.core.autoplay import prove
from engine.core.replay import read_replay, write_replay
from engine.registry import GAMES
from tests.content import SHIPPED, start


def test_the_built_in_packs_have_no_faults():
    assert [fault.render() for fault in SHIPPED.diagnostics()] == []


@pytest.mark.parametrize("ref", [listing.id for listing in SHIPPED.listings])
def test_the_bot_wins_and_its_replay_ends_the_same(ref, tmp_path):
    level = SHIPPED.level(ref)
    session = start(level, seed=level.spec.seed or 0)
    proven, story = prove(session, GAMES[level.game])
    assert proven, story
    write_replay(tmp_path / "run", GAMES[level.game], session)
    assert read_replay(tmp_path / "run", GAMES).resume().report() == session.report()
