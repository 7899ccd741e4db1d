"""Playing through campaigns, daily challenges and endless climbs."""

from datetime import date, timedelta

import pytest

from engine.core.autoplay import autoplay
from engine.core.daily_record import days_won, streak_on
from engine.core.game import Outcome
from engine.core.jobs import Job
from engine.core.profile import Climb
from engine.registry import GAMES
from engine.shell.play.generated_levels import daily_level, endless_level
from tests.content import SHIPPED, catalog_of, start, write
from tests.playtest.rated import rating_of
from tests.shell.playing import at_the_launcher, buttons, change, choose, move, showing

WIN = "fly 0 east 1"
BROOD = GAMES["brood"]


def level(name):
    pieces = 'birds = [{ kind = "plain", at = [0, 0] }]\neggs = [{ kind = "simple", at = [0, 1] }]'
    return f'[brood.level.{name}]\ngrid = "..."\nfewest = 1\n{pieces}\n'


TRIP = f"""{level("one")}{level("two")}{level("three")}
[campaign.trip]
ending = "Home again."
chapters = [{{ levels = ["one"] }}, {{ levels = ["two"], stars = 3 }}, {{ levels = ["three"], stars = 6 }}]
"""


@pytest.fixture
def app(home):
    write(home, {"content/mod.toml": TRIP})
    return at_the_launcher()


def win(app):
    session = start(app.screen.run.level)
    autoplay(session, BROOD.parts.bot())
    move(app, *session.script())


def lose(app):
    """Plays the first legal move that does not win, until the moves run out."""
    while (session := app.screen.run.session).status == "playing":
        legal = session.report()["state"]["legal"]
        script = "; ".join(session.script())
        move(app, next(text for text in legal if start(session.game.level, f"{script}; {text}").status != "won"))


def test_a_dropped_campaign_is_on_the_launcher_and_is_played_to_its_ending(app):
    choose(app, "mod:trip", "mod:one")
    move(app, WIN)
    assert list(buttons(app)) == ["next", "retry", "scores", "replay", "levels"]
    assert app.notices.note == "A chapter has opened: Chapter 2"
    for name in ("two", "three"):
        choose(app, "next")
        assert app.screen.run.level.id == f"mod:{name}"
        move(app, WIN)
    choose(app, "next")
    assert showing(app) == "EndingScreen"


def test_too_few_stars_lead_to_the_map_and_a_setting_opens_everything(app):
    choose(app, "mod:trip", "mod:one")
    move(app, "fly 0 east 2", "fly 0 west 1")
    choose(app, "next", "mod:two")
    assert (showing(app), app.notices.note) == ("CampaignMap", "One more star will open this chapter")
    app.adjust(open_everything=True)
    app.go.to_campaign("mod:trip", current="mod:three")
    choose(app, "mod:three")
    assert showing(app) == "Play"


def test_a_win_can_be_watched_again(app):
    choose(app, "mod:trip", "mod:one")
    move(app, WIN)
    choose(app, "replay")
    assert (showing(app), app.notices.note.startswith("This replay")) == ("ReplayScreen", False)


def test_the_map_follows_its_file_and_outlives_a_fault_in_it(app, home):
    choose(app, "mod:trip")
    for old, new, first_page in [
        ('["one"]', '["one", "linx:serpent"]', ["mod:one", "linx:serpent"]),
        ('["one"]', '["won"]', ["mod:one", "mod:three", "mod:two"]),
        ("", "", ["mod:one"]),
    ]:
        change(app, home / "content", {"mod.toml": TRIP.replace(old, new)})
        assert sorted(listing.id for listing in app.screen.items) == sorted(first_page)


def test_a_pack_that_is_switched_off_or_removed_keeps_its_progress(app, home):
    choose(app, "mod:trip", "mod:one")
    move(app, WIN)
    app.go.to_packs()
    choose(app, str(home / "content/mod.toml"), "switch")
    assert "mod" not in app.catalog.packs
    choose(app, "switch")
    (home / "content/mod.toml").unlink()
    app.close()
    at_the_launcher().close()
    write(home, {"content/mod.toml": TRIP})
    assert at_the_launcher().record("mod:one").stars == 3


def test_the_daily_level_changes_with_the_date_and_not_with_the_packs():
    def made(catalog, day):
        return Job(daily_level(catalog, BROOD, day)).finish()

    day = date(2027, 1, 4)
    modded = catalog_of('[brood.recipe.odd]\n[[patch]]\ntarget = "brood.bird.plain"\nset = { reach = 1 }')
    assert made(SHIPPED, day) == made(modded, day) != made(SHIPPED, day + timedelta(days=7))


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_daily_level_that_its_bot_wins(game):
    session = start(Job(daily_level(SHIPPED, GAMES[game], date(2027, 1, 4))).finish())
    autoplay(session, GAMES[game].parts.bot())
    assert session.status == "won"


def test_a_daily_challenge_is_continued_and_its_win_makes_a_streak(app):
    yesterday = date.today() - timedelta(days=1)
    app.profile.finish(f"brood:leapfrog@{yesterday}", won=True, outcome=Outcome(3, "moves", stars=2, headline=""))
    choose(app, "daily", "brood")
    session = start(app.screen.run.level)
    autoplay(session, BROOD.parts.bot())
    first, *rest = session.script()
    move(app, first)
    app.go.to_launcher()
    app.go.to_launcher()
    choose(app, "continue brood")
    move(app, *rest)
    choose(app, "next")
    assert showing(app) == "DailyScreen"
    assert streak_on(date.today(), days_won(app.profile.progress)) == 2
    assert len(app.scores.table(f"brood:daily@{date.today()}")) == 1


def test_a_continued_daily_challenge_restarts_as_the_days_own(app):
    choose(app, "daily", "brood")
    opening = app.screen.run.session.report()
    move(app, opening["state"]["legal"][0])
    app.go.to_launcher()
    app.go.to_launcher()
    choose(app, "continue brood")
    app.screen.restart()
    assert app.screen.run.session.report() == opening
    assert app.screen.run.recorder.scored_as == f"brood:daily@{date.today()}"


def test_a_climb_goes_on_after_a_win_and_ends_with_its_third_loss(app):
    app.profile.change(lambda progress: progress.climbs.update(brood=Climb(seed=1)))
    choose(app, "endless brood")
    win(app)
    app.screen.restart()
    win(app)
    choose(app, "next")
    assert app.screen.run.level.id == "brood:endless-2"
    for _ in range(2):
        lose(app)
        choose(app, "retry")
    lose(app)
    assert "retry" not in buttons(app)
    climb = at_the_launcher().profile.climb("brood")
    assert (climb.stage, climb.tries, climb.best) == (1, 3, 1)


def test_later_stages_are_harder():
    def difficulty(stage):
        made = Job(endless_level(SHIPPED, GAMES["linx"], Climb(seed=0, stage=stage))).finish()
        return rating_of(made, seeds=1).difficulty

    assert difficulty(1) + 15 < difficulty(15)
