"""From an empty editor to a published campaign in the launcher, by real clicks and keys."""

import json
import shutil

from PIL import Image

from tests.designer import Designer
from tests.desk import until


def test_a_campaign_with_an_imported_picture_and_a_new_mechanic_is_published_and_opened(
    desk, home, tmp_path, tumblebox
):
    (tmp_path / "user/art").mkdir(parents=True)
    Image.new("RGB", (480, 270), "purple").save(tmp_path / "user/art/Night Sky.png")
    desk.env["HOME"] = str(tmp_path / "user")
    hand = Designer(desk)

    start_a_pack_with_a_level_and_a_mechanic(hand)
    make_a_campaign_of_two_chapters(hand)
    hand.click("action.publish")
    hand.click("answer.publish")
    hand.editor.expect("Published to")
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


def start_a_pack_with_a_level_and_a_mechanic(hand):
    hand.click("action.new-pack")
    hand.answer("Garden")
    hand.place("field.kind")
    hand.write("Nest")
    hand.pick("field.kind", 4)
    hand.keys("KP_Enter")
    hand.editor.expect("chose garden:nest")
    hand.click("gap")
    hand.keys("l")
    hand.drag(*hand.on_canvas((150, 150), (250, 150)))

    hand.click("new")
    hand.click("menu.new-mechanic")
    hand.answer("Cheer")
    for name in ("Add a rule…", "pick on_move", "add on_move", "pick burst"):
        hand.click(name)
    hand.click("tab garden:nest")
    for name in ("Add a rule…", "pick mechanics", "add mechanic", "pick cheer"):
        hand.click(name)


def make_a_campaign_of_two_chapters(hand):
    hand.command("new campaign")
    hand.answer("Night Walk")
    for name in ("Cover", "menu.import", "folder art", "file Night Sky.png", "answer.import"):
        hand.click(name)
    hand.editor.expect("Imported art/night-sky.png")
    hand.click("chapter 1 new")
    hand.answer("Hedge")
    hand.editor.expect("chose garden:hedge")
    hand.click("tab garden:night-walk")
    hand.click("Add a chapter")
    start = hand.place("card garden:nest")
    hand.drag(start, (start[0] + 30, start[1] + 30), hand.place("chapter 2 new"))
    hand.editor.expect("campaign 2 of 2 levels can be won")
