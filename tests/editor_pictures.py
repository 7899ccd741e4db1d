"""Photographs the real editor for the manual."""

import os
import shutil
import tempfile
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
    """Dialogs show the user's folder, so it has the same name each time."""
    users_folder = Path(tempfile.gettempdir(), "designer")
    users_folder.mkdir()
    try:
        take_pictures(users_folder)
    finally:
        shutil.rmtree(users_folder)


def take_pictures(users_folder):
    home = Path(os.environ["TUMBLEBOX_HOME"])
    (users_folder / "art").mkdir()
    shutil.copy(ROOT / "content/brood/art/cover.png", users_folder / "art/Night Sky.png")
    FOLDER.mkdir(exist_ok=True)
    last_place().change(lambda place: place.note(None, SIZE))
    with Desk(home) as desk:
        desk.env["HOME"] = str(users_folder)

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
