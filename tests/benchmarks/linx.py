from engine.core.autoplay import autoplay
from engine.registry import GAMES
from tests.benchmarks.measure import app_frame, frames, hidden_window, percentile, row, seconds, show
from tests.content import SHIPPED, case, start


def serpent(balls, rows):
    """A string that is all on its path, which winds over the field."""
    points = [[x, 80 + 600 * n / rows] for n in range(rows) for x in (60, 640, 1220)[:: -1 if n % 2 else 1]]
    path = {"points": points, "balls": balls, "start": 40 * balls}
    return case("linx", shooter=[640, 715], speed=1, colours="red orange yellow green blue purple", paths=[path])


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

few, many = (start(serpent(balls, 40)).game.level for balls in (100, 1000))
volley = ";".join(shots(20, 1))
row(
    "a tick with 1,000 balls, against 100, a shot a second",
    seconds(lambda: start(many, volley)) / seconds(lambda: start(few, volley)),
    at_most=12,
)

window = hidden_window()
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
