"""The editor's window on a scaled screen, in a folder with an accent, and with a device's name for a title."""

import json
import signal
from pathlib import Path

import pytest

from tests.designer import Designer
from tests.editor.bench import Bench


def test_a_scaled_editor_is_larger_and_keeps_its_size_from_start_to_start(desk, home, tmp_path):
    (tmp_path / "José").mkdir()
    desk.env["TMPDIR"] = str(tmp_path / "José")
    places = []
    for scale in ("1", "1.25"):
        desk.env["TUMBLEBOX_SCALE"] = scale
        hand = Designer(desk, "brood:roadblock")
        places.append(hand.place("edge.tree"))
        hand.keys("ctrl+alt+q")  # This is how a German keyboard types @ on Windows.
        hand.place("edge.tree")
        hand.keys("ctrl+q")
        assert hand.editor.process.wait(20) == 0
        assert json.loads((home / "editor.json").read_text())["window"] == [1366, 800]
    assert abs(places[1][0] - 1.25 * places[0][0]) < 2


@pytest.mark.not_on_windows("it stops a process by a signal")
def test_ctrl_counts_though_it_is_let_go_within_the_same_slow_frame(desk):
    hand = Designer(desk, "brood:roadblock")
    hand.place("canvas")
    desk.xdotool("keydown", "ctrl", "sleep", 0.5)
    hand.editor.process.send_signal(signal.SIGSTOP)
    desk.xdotool("keydown", "k", "keyup", "ctrl", "keyup", "k", "sleep", 0.2)
    hand.editor.process.send_signal(signal.SIGCONT)
    assert hand.place("command")


def test_a_level_called_con_gets_a_file_that_windows_can_hold():
    bench = Bench()
    bench.run("new-pack")
    bench.answer("create", title="Garden")
    bench.answer("create", title="Con")
    assert bench.selection.key.name.name == "con"
    assert [Path(file).name for file in bench.work.unsaved] == ["con-2.toml"]
