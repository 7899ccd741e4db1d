"""Old saves open after a state has been reshaped, and a unit is known by its id."""

import json
from dataclasses import dataclass
from typing import ClassVar

import pytest

from engine.core.game import Outcome
from engine.core.migrations import StateCodec
from engine.core.profile import Profile
from engine.core.replay import read_replay, sealed
from engine.core.storage import TooNew
from engine.core.stored_file import Stored, StoredFile
from engine.registry import GAMES
from tests.released.frozen import RELEASE


@dataclass
class Ball:
    at: tuple[int, int]
    lives: int


def joined(old):
    return {"at": [old["row"], old["col"]]}


def with_lives(old):
    return old | {"lives": 3}


@pytest.mark.parametrize(
    ("stored_as", "data"), [(1, {"row": 1, "col": 2}), (2, {"at": [1, 2]}), (3, {"at": [1, 2], "lives": 3})]
)
def test_a_state_of_any_earlier_shape_is_brought_up_to_date(stored_as, data):
    codec = StateCodec(Ball, [joined, with_lives])
    assert codec.format == 3
    assert codec.decode(data, stored_as=stored_as) == Ball(at=(1, 2), lives=3)


def test_a_released_save_goes_through_its_games_migrations(monkeypatch):
    rules = GAMES["brood"].rules
    monkeypatch.setattr(rules, "state_migrations", [*rules.state_migrations, lambda old: old | {"moves": 40}])
    assert read_replay(RELEASE / "saves/brood-changed-bird.json", GAMES).state.moves == 40


def test_a_state_from_a_later_release_is_refused_and_not_taken_for_damage(tmp_path):
    saved = json.loads((RELEASE / "saves/brood-changed-bird.json").read_text())
    (tmp_path / "save.json").write_text(json.dumps(sealed(saved | {"state_format": 99})))
    with pytest.raises(TooNew, match="format 99"):
        read_replay(tmp_path / "save.json", GAMES)


def test_a_stored_file_is_migrated_as_it_is_read_and_written_in_the_new_format(tmp_path):
    class Names(Stored):
        migrations: ClassVar = [lambda old: {"names": [old["name"]]}]
        format: int = 2
        names: tuple[str, ...] = ()

    path = tmp_path / "names.json"
    path.write_text('{"format": 1, "name": "owl"}')
    StoredFile(path, Names, "list").change(lambda _: None)
    assert json.loads(path.read_text()) == {"format": 2, "names": ["owl"]}


def result(figure, unit, unit_id=""):
    return Outcome(figure=figure, unit=unit, stars=1, headline="", unit_id=unit_id)


def test_a_best_survives_new_words_for_its_unit_and_gives_way_to_another_unit(tmp_path):
    path = tmp_path / "profile.json"
    path.write_text(json.dumps({"format": 1, "levels": {"a": {"best": 30, "unit": "points a click"}}}))
    profile = Profile(path)
    assert not profile.finish("a", won=True, outcome=result(20, "Punkte je Klick", "points-a-click"))
    assert profile.record("a").best == 30
    assert profile.finish("a", won=True, outcome=result(20, "points a click", "clicks"))
    assert profile.record("a").best == 20
