"""A dropped campaign, a second player, a language and the generated levels, with real clicks and keys."""

import json

from tests.content import write
from tests.desk import until
from tests.shell.test_campaign_play import TRIP

FIRST_CAMPAIGN = (144, 560)
DAILY = (560, 46)
PLAYERS = (836, 46)
SETTINGS = (1112, 46)
LANGUAGE = (330, 447)
ENDLESS_LINX = (144, 389)


def test_a_campaign_is_played_from_the_launcher_to_its_ending(desk, home):
    write(home, {"content/mod.toml": TRIP})
    game = desk.start()
    desk.click(*FIRST_CAMPAIGN)
    game.expect("screen LevelMenu")
    desk.key("Return")
    game.expect("card How to play Brood")
    desk.key("Return")
    for following in ("screen Play", "screen Play", "screen Ending"):
        desk.key("space", "Right", "space")
        game.expect("card Fewest moves!")
        desk.xdotool("sleep", 0.6, "key", "Return")
        game.expect(following)
    levels = json.loads((home / "profile.json").read_text())["levels"]
    assert [levels[f"mod:{name}"]["stars"] for name in ("one", "two", "three")] == [3, 3, 3]


def test_a_second_player_has_a_language_of_their_own(desk, home):
    game = desk.start()
    desk.click(*PLAYERS)
    game.expect("screen PlayersScreen")
    desk.click(488, 214)
    desk.xdotool("sleep", 0.6, "type", "Wanda")
    desk.key("Return")
    game.expect("screen Launcher")
    desk.click(*SETTINGS)
    desk.click(*LANGUAGE)
    game.expect("settings {'language': 'de'}")
    second = json.loads(until(lambda: list(home.glob("players/*/profile.json")), "the profile")[0].read_text())
    assert (second["name"], second["settings"]["language"]) == ("Wanda", "de")
    assert not any('"de"' in first.read_text() for first in home.glob("profile.json"))


def test_the_daily_challenge_and_an_endless_climb_start_from_the_launcher(desk):
    for clicks in ([DAILY, (350, 154)], [ENDLESS_LINX]):
        game = desk.start()
        for click in clicks:
            desk.click(*click)
        game.expect("screen Play")
        game.stop()
