"""Steering goes by position, and labels show the player's own letters."""

import subprocess
from random import Random

import pytest

from engine.shell.platform.controls import KEYS, Controls
from engine.shell.platform.key_layout import US, Key, placed, with_key
from tests.content import case, write


def layout(letters, names=None):
    return {position: Key(name, label) for position, name, label in zip(US, names or letters, letters, strict=True)}


AZERTY = layout("AZERTYUIOP^$QSDFGHJKLM%WXCVBN,;:!")
QWERTZ = layout("QWERTZUIOPÜ+ASDFGHJKLÖÄYXCVBNM,.-")
DVORAK = layout("',.PYFGCRL/=AOEUIDHTNS-;QJKXBMWVZ")
RUSSIAN_LETTERS = "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ."
RUSSIAN_ON_WINDOWS = layout(RUSSIAN_LETTERS, names=list(US))
RUSSIAN_ON_X11 = layout(RUSSIAN_LETTERS, names=[str(number) for number in range(len(US))])


def controls_on(keyboard, remapped=None):
    controls = Controls()
    controls.use(remapped or {})
    controls.follow(keyboard)
    return controls


@pytest.mark.parametrize("keyboard", [US, AZERTY, QWERTZ, DVORAK, RUSSIAN_ON_WINDOWS, RUSSIAN_ON_X11])
def test_the_keys_under_the_left_hand_steer(keyboard):
    controls = controls_on(keyboard)
    actions = [controls.press(keyboard[position].name) for position in "WASDQE"]
    assert actions == ["up", "left", "down", "right", "turn-left", "turn-right"]


@pytest.mark.parametrize(
    ("keyboard", "up", "undo", "restart"),
    [
        (US, "W", "Z", "R"),
        (AZERTY, "Z", "W", "R"),
        (QWERTZ, "W", "Z", "R"),
        (DVORAK, ",", "Z", "R"),
        (RUSSIAN_ON_WINDOWS, "Ц", "Я", "\u041a"),
        (RUSSIAN_ON_X11, "Ц", "Я", "\u041a"),
    ],
)
def test_labels_are_the_players_own_letters(keyboard, up, undo, restart):
    controls = controls_on(keyboard)
    assert controls.label("up", most=2) == f"Up or {up}"
    assert (controls.label("undo"), controls.label("restart")) == (undo, restart)


@pytest.mark.parametrize("seed", range(20))
def test_on_any_layout_no_key_does_two_things(seed):
    letters = Random(seed).sample(list(US), len(US))
    names = [name for names in placed(KEYS, layout(letters)).values() for name in names]
    assert len(set(names)) == sum(map(len, KEYS.values()))


def test_keys_that_a_player_chose_before_still_do_what_they_did():
    controls = controls_on(AZERTY, {"hint": ["Z"]})
    assert controls.press("Z") == "hint"
    assert controls.keys["up"] == ("UP",)


def test_only_what_differs_from_the_layouts_own_keys_is_stored():
    assert controls_on(AZERTY).remapped("hint", "J") == {"hint": ["J"]}


def test_a_key_that_is_found_elsewhere_changes_places():
    learnt = with_key(US, "W", Key("Z", "Z"))
    assert (learnt["W"].name, learnt["Z"].name) == ("Z", "W")


W_POSITION = 25


@pytest.mark.parametrize(("name", "letter"), [("fr", "Z"), ("ru", "Ц")])
def test_a_real_layout_is_read_from_x11(desk, tmp_path, name, letter):
    subprocess.run(["setxkbmap", name], env=desk.env, check=True)
    game = desk.start("play", write(tmp_path, {"mine.toml": case("falldown")}) / "mine.toml")
    assert any(line.endswith(f"up is Up or {letter}") for line in game.lines)
    desk.xdotool("keydown", W_POSITION)
    game.expect("hold up")
