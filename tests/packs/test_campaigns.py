"""Campaigns as packs write them, what they open, and their faults."""

import json

import pytest

from engine.core.profile import Record
from engine.packs.campaign_progress import CampaignProgress
from engine.packs.campaigns import campaigns_in
from engine.packs.library import Library
from engine.registry import GAMES
from tests.content import SHIPPED, case, catalog_of, faults, underlined, write
from tests.released.frozen import shipped_runs

LEVEL = case("brood", grid="..", birds=[{"kind": "plain", "at": [0, 0]}], eggs=[{"kind": "simple", "at": [0, 1]}])
WINTER = """
[campaign.winter]
title = "Winter"

[[campaign.winter.chapters]]
title = "First Snow"
levels = ["case", "linx:serpent"]

[[campaign.winter.chapters]]
levels = ["brood:first-egg", "brood:leapfrog"]
stars = 4
"""


def progress(**keys):
    return CampaignProgress(campaign=campaigns_in(catalog_of(LEVEL + WINTER))["mod:winter"], **keys)


@pytest.mark.parametrize("game", GAMES)
def test_a_games_originals_hold_each_released_level_once(game):
    released = [ref for ref in shipped_runs() if ref.startswith(f"{game}:")]
    assert sorted(campaigns_in(SHIPPED)[f"{game}:originals"].levels) == sorted(released)


def test_list_prints_the_chapters_and_rate_plays_them_in_order(tumblebox, tmp_path):
    write(tmp_path, {"mod.toml": LEVEL + WINTER.replace(', "linx:serpent"', "").replace("stars = 4", "")})
    listed = json.loads(tumblebox("list", "--campaigns", "--format", "json", "--content", tmp_path).stdout)
    chapters = [
        {"title": "First Snow", "levels": ["mod:case"]},
        {"title": "Chapter 2", "levels": ["brood:first-egg", "brood:leapfrog"]},
    ]
    assert {"id": "mod:winter", "title": "Winter", "chapters": chapters} in listed
    rated = tumblebox("rate", "mod:winter", "--seeds", 1, "--format", "json", "--content", tmp_path).stdout
    assert [rating["id"] for rating in json.loads(rated)] == ["mod:case", "brood:first-egg", "brood:leapfrog"]


def test_a_pack_with_no_campaign_gets_one_that_is_all_open():
    made = campaigns_in(catalog_of(LEVEL))["mod:levels"]
    assert made.levels == ("mod:case",)
    assert CampaignProgress(campaign=made, records={}).is_open("mod:case")


@pytest.mark.parametrize(("stars", "is_open"), [(0, False), (1, True)])
def test_a_chapter_opens_at_its_stars(stars, is_open):
    records = {"mod:case": Record(won=True, stars=3), "linx:serpent": Record(stars=stars)}
    assert progress(records=records).is_open("brood:first-egg") is is_open


def test_nothing_that_was_won_or_begun_is_shut_and_a_setting_opens_all():
    won = progress(records={"brood:leapfrog": Record(won=True, stars=1)})
    assert (won.is_open("brood:leapfrog"), won.is_open("brood:first-egg")) == (True, False)
    assert progress(records={}, under_way={"brood:first-egg"}).is_open("brood:first-egg")
    assert progress(records={}, open_everything=True).is_open("brood:first-egg")


@pytest.mark.parametrize(
    ("right", "wrong", "marked", "words"),
    [
        ("linx:serpent", "linx:serpant", '"linx:serpant"', "serpent"),
        ("stars = 4", "stars = 7", "7", "can never open"),
        ('title = "First Snow"', "stars = 1", "1", "no chapter is open from the start"),
        ("brood:leapfrog", "case", '"case"', "already in this campaign"),
    ],
)
def test_a_fault_is_shown_on_its_line(right, wrong, marked, words):
    [fault] = faults(LEVEL + WINTER.replace(right, wrong))
    assert underlined(fault) == marked
    assert words in f"{fault.message} {fault.hint}"


@pytest.mark.parametrize(("wanted", "is_met"), [("owls", True), ("owls >= 1.2", True), ("owls >= 1.11", False)])
def test_requires_takes_a_version(tmp_path, wanted, is_met):
    write(tmp_path, {"owls.toml": '[pack]\nversion = "1.10"', "larks.toml": f'[pack]\nrequires = ["{wanted}"]'})
    said = [fault.message for fault in Library(GAMES, [tmp_path]).catalog.diagnostics()]
    assert said == [] if is_met else "1.10" in said[0]
