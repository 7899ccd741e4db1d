import time

from engine.core.autoplay import autoplay
from engine.core.parts import THINKING
from engine.games.linx.bot.player import think
from engine.registry import GAMES
from tests.benchmarks.measure import app_frame, frames, hidden_window, percentile, row, seconds, show
from tests.content import SHIPPED, case, start
from tests.cookbook.recipes import cooked
from tests.desk import ROOT


def winding(rows):
    """Points that go to and fro across the field."""
    rightwards = (60, 640, 1220)
    return [[x, 80 + 600 * n / rows] for n in range(rows) for x in (reversed(rightwards) if n % 2 else rightwards)]


def bot_seconds(balls):
    """The bot's whole game against a string that is nearly all still to enter. `sim` would stop it at an hour."""
    session = start(case("linx", shooter=[640, 715], paths=[{"points": winding(6), "balls": balls}]))

    def play_to_the_end():
        for move in GAMES["linx"].bot(session.game, session.state, 0):
            session.play(move)
            if session.status != "playing":
                break

    took = seconds(play_to_the_end, 1)
    assert session.status == "won"
    return took


def longest_thought(ref):
    """The most CPU time between two of the bot's yields, in milliseconds."""
    session = start(SHIPPED.level(ref))
    longest = 0.0
    began = time.thread_time()
    for move in think(session.game, session.state, 0):
        longest = max(longest, time.thread_time() - began)
        if move is not THINKING:
            session.play(move)
        if session.status != "playing":
            break
        began = time.thread_time()
    return 1000 * longest


def serpent(balls, rows):
    """A string that is all on its path, which winds over the field."""
    path = {"points": winding(rows), "balls": balls, "start": 40 * balls}
    return case("linx", shooter=[640, 715], speed=1, colours="red orange yellow green blue purple", paths=[path])


def with_rules(balls, rows, *, five_mechanics):
    """The same string, with or without a pace, streaks, a bonus, wild rewards and a moving boss."""
    path = {"points": winding(rows), "balls": balls, "start": 40 * balls}
    rules = {
        "mechanics": ["pace", "streak", "far-lane-bonus", "wild-reward", "hunt"],
        "props": [{"kind": "toad-king", "at": [300, 30]}],
        "extra": '[linx.mechanic.hunt]\ngoals = [{ if = "health <= 0" }]\nfails = [{ if = "seconds > 600" }]',
    }
    keys = {"shooter": [640, 715], "speed": 1, "colours": "red orange yellow green blue purple", "paths": [path]}
    return cooked(case("linx", **keys, **(rules if five_mechanics else {}))).game.level


def shots(count, pause):
    return [move for n in range(count) for move in (f"shoot {100 + 137 * n % 1000},300", f"wait {pause}")]


level = SHIPPED.level("linx:first-steps")
played = start(level)
with_bot = seconds(lambda: autoplay(played, GAMES["linx"].bot), 1)
script = ";".join(played.script())
row(
    "sim of 100 balls, a whole game, times real time",
    played.tick / 60 / seconds(lambda: start(level, script)),
    at_least=200,
)
row("  with the bot thinking too", played.tick / 60 / with_bot)
row("the bot's whole game with 5,000 balls, against 500", bot_seconds(5000) / bot_seconds(500), at_most=12)
row("its longest thought in a puzzle's search", longest_thought("linx:hall-of-mirrors"), "ms", at_most=10)

few, many = (start(serpent(balls, 40)).game.level for balls in (100, 1000))
volley = ";".join(shots(20, 1))
row(
    "a tick with 1,000 balls, against 100, a shot a second",
    seconds(lambda: start(many, volley)) / seconds(lambda: start(few, volley)),
    at_most=12,
)

plain, ruled = (with_rules(100, 6, five_mechanics=five) for five in (False, True))
row(
    "sim with five mechanics, share of the plain level's speed",
    seconds(lambda: start(plain, volley)) / seconds(lambda: start(ruled, volley)),
    at_least=0.33,
)

window = hidden_window([ROOT / "examples"])
play = show(window, start(serpent(300, 13)), lambda _: iter(shots(60, 0.5)))
sparks = []


def frame():
    if len(play.view.particles) < 100:
        play.view.particles.burst((640, 360), (1, 1, 1), 20)
    sparks.append(len(play.view.particles))
    app_frame(window)


python, whole = frames(window, frame)

import arcade  # noqa: E402

sprites = arcade.SpriteList()
texture = arcade.make_circle_texture(40, arcade.color.RED)
sprites.extend(arcade.Sprite(texture, 1, n % 30 * 40, n // 30 * 40) for n in range(300 + sum(sparks) // len(sparks)))


def bare():
    window.clear()
    for sprite in sprites:
        sprite.position = ((sprite.center_x + 1) % 1280, sprite.center_y)
    sprites.draw()


baseline, _ = frames(window, bare)
row("Python's time for a frame, 300 balls and 100 particles, p99", percentile(python, 0.99), "ms", at_most=4)
row("  against a bare SpriteList moving as many", percentile(python, 0.99) / percentile(baseline, 0.99), at_most=2.5)
row("  the whole frame, median", percentile(whole, 0.5), "ms")

show(window, start(with_rules(300, 13, five_mechanics=True)), lambda _: iter(shots(60, 0.5)))
python, _ = frames(window, lambda: app_frame(window))
row("Python's time for a frame, 300 balls and five mechanics, p99", percentile(python, 0.99), "ms", at_most=4)
