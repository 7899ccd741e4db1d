"""Photographs the real editor for the manual."""

import os
import shutil
import time
from pathlib import Path

from editor.model.last_place import last_place
from tests.designer import Designer
from tests.desk import ROOT, Desk
from tests.editor_walk import walk

FOLDER = ROOT / "docs" / "editor"
SIZE = (1366, 768)
SECONDS_TO_SETTLE = 4
LONGEST_RATING = 900


def make_editor_pictures():
    home = Path(os.environ["TUMBLEBOX_HOME"])
    (home / "art").mkdir()
    shutil.copy(ROOT / "content/brood/art/cover.png", home / "art/Night Sky.png")
    FOLDER.mkdir(exist_ok=True)
    last_place().change(lambda place: place.note(None, SIZE))
    with Desk(home) as desk:
        desk.env["HOME"] = str(home)

        def photograph(name):
            desk.point(SIZE[0] - 20, SIZE[1] - 20)
            time.sleep(SECONDS_TO_SETTLE)
            desk.picture(*SIZE).save(FOLDER / f"{name}.jpg", quality=84)

        hand = Designer(desk)
        walk(hand, photograph)
        hand.editor.stop()

        hand = Designer(desk, "linx:figure-of-eight")
        hand.editor.expect("verdict .*rated", LONGEST_RATING)
        photograph("verdict")
        hand.editor.stop()

        hand = Designer(desk, "monsters:launch-pad")
        hand.editor.expect("verdict .*rated", LONGEST_RATING)
        hand.click("watch")
        hand.editor.expect("moment", LONGEST_RATING)
        photograph("run")
        hand.editor.stop()

        Designer(desk, "linx:originals").editor.expect(
            r"campaign (\d+) of \1 levels can be won, \1 rated", LONGEST_RATING
        )
        photograph("campaign")
