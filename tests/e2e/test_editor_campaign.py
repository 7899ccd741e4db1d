"""From an empty editor to a published campaign in the launcher, by real clicks and keys."""

import json
import shutil

from PIL import Image

from tests.designer import Designer
from tests.desk import until
from tests.editor_walk import walk


def test_a_campaign_with_an_imported_picture_and_a_new_mechanic_is_published_and_opened(
    desk, home, tmp_path, tumblebox
):
    (tmp_path / "user/art").mkdir(parents=True)
    Image.new("RGB", (480, 270), "purple").save(tmp_path / "user/art/Night Sky.png")
    desk.env["HOME"] = str(tmp_path / "user")
    hand = Designer(desk)

    walk(hand)
    hand.editor.stop()

    shutil.rmtree(home / "content/garden")
    shutil.copy(tmp_path / "user/garden.zip", home / "content")
    [campaign] = [
        one
        for one in json.loads(tumblebox("list", "--campaigns", "--format", "json").stdout)
        if one["id"] == "garden:night-walk"
    ]
    assert [chapter["levels"] for chapter in campaign["chapters"]] == [["garden:hedge"], ["garden:nest"]]
    assert "burst" in tumblebox("sim", "garden:nest", "--moves", "fly 0 east 1", "--trace").stderr
    assert (
        tumblebox("sim", "garden:nest", "--moves", "fly 0 south 1; fly 0 east 1", status=1).stderr.count("illegal") == 1
    )

    game = desk.start()
    cover = until(lambda: where_is(desk.picture(), (128, 0, 128)), "the cover on the launcher")
    desk.click(*cover)
    game.expect("screen LevelMenu")
    desk.key("Return")
    game.expect("screen Play")


def where_is(picture, colour):
    places = [(x, y) for x in range(0, picture.width, 8) for y in range(0, picture.height, 8)]
    found = [place for place in places if picture.getpixel(place)[:3] == colour]
    return found[len(found) // 2] if found else None
