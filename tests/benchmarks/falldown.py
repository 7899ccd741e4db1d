from array import array
from functools import partial
from itertools import islice

import psutil

from engine.core.autoplay import autoplay
from engine.core.jobs import Job
from engine.core.parts import Order
from engine.playtest.skills import bot_called
from engine.registry import GAMES
from tests.benchmarks.measure import app_frame, frames, hidden_window, percentile, row, seconds, show
from tests.content import SHIPPED, case, start
from tests.cookbook.recipes import cooked
from tests.desk import ROOT

bot, classic = GAMES["falldown"].bot, SHIPPED.level("falldown:classic")
played = start(classic)
autoplay(played, bot)
script = ";".join(played.script())
row(
    "sim of a whole classic run, times real time",
    played.tick / 60 / seconds(lambda: start(classic, script)),
    at_least=500,
)


def tick_time(side):
    session = start(case("falldown", rows=side, cols=side, panel={"gap": 1000, "speed": 0.001, "acceleration": 0}))

    def run():
        for keys in ("right", "left", "down", "up") * 20:
            session.play_all([f"hold {keys}", "wait 0.25"])

    return seconds(run, 15)


row("a tick on 40 × 40, against 4 × 4", tick_time(40) / tick_time(4), at_most=1.15)

SLOW_PANEL = {"gap": 1000, "speed": 0.001, "acceleration": 0}
FIVE_MECHANICS = case(
    "falldown",
    rows=8,
    cols=8,
    loops=0.3,
    panel=SLOW_PANEL,
    mechanics=["toll", "time-limit", "three-lives"],
    on_start=[{"do": "set", "counter": "time_left", "to": 9999}],
    scatter=[{"kind": "pinball-bumper", "count": 4}, {"kind": "deep-mud", "count": 6}],
)


def wandering_time(make):
    def run():
        session.restart()
        for keys in ("right", "down", "left", "down", "right", "up") * 20:
            session.play_all([f"hold {keys}", "wait 0.5"])

    session = make()
    return seconds(run)


plain = wandering_time(lambda: start(case("falldown", rows=8, cols=8, loops=0.3, panel=SLOW_PANEL)))
row("sim with five mechanics, against plain", plain / wandering_time(lambda: cooked(FIVE_MECHANICS)), at_least=0.33)


def crossing_time(skill, side):
    """For each tick that a skill spends on a maze of a size."""
    session = start(case("falldown", rows=side, cols=side, floors=2, panel=SLOW_PANEL))

    def run():
        session.restart()
        autoplay(session, bot_called(SHIPPED, GAMES["falldown"], skill))

    return seconds(run, 3) / session.tick


for skill in ("novice", "expert"):
    growth = crossing_time(skill, 32) / crossing_time(skill, 8)
    row(f"the {skill}'s time for a tick on 32 × 32, against 8 × 8", growth, at_most=4)

generator = GAMES["falldown"].parts.generator()
recipes = generator.recipes_for(SHIPPED, Order(seed=0))
drafts = [partial(generator.draft, SHIPPED, recipe, Order(seed=0), layout=0, hardness=1) for recipe in recipes]
slowest = max(seconds(lambda draft=draft: Job(draft()).finish(), 1) for draft in drafts)
row("the slowest recipe's hardest draft", slowest, "s", at_most=1)

window = hidden_window([ROOT / "examples" / "cookbook"])
ruled = cooked(FIVE_MECHANICS)
autoplay(ruled, lambda game, state, seed: islice(bot(game, state, seed), 400))
moves = ruled.script()
show(window, cooked(FIVE_MECHANICS), lambda run: iter(moves))
python, _ = frames(window, lambda: app_frame(window))
row("Python's time for a frame with five mechanics, p99", percentile(python, 0.99), "ms", at_most=4)

show(window, start(classic), lambda run: bot(run.game, run.state, 0))
python, whole = frames(window, lambda: app_frame(window), 3000)

context = window.ctx
program = context.program(
    vertex_shader="#version 330\nin vec2 at; out vec2 uv; void main() { uv = at; gl_Position = vec4(at, 0.0, 1.0); }",
    fragment_shader="#version 330\nin vec2 uv; out vec4 c;"
    "void main() { if (uv.x > 2.0) discard; c = vec4(uv, 0.5, 1.0); }",
)
corners = ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))
points = array(
    "f", (n for x in range(50) for y in range(30) for a, b in corners for n in ((x + a) / 25 - 1, (y + b) / 15 - 1))
)
from arcade.gl import BufferDescription  # noqa: E402

mesh = context.geometry([BufferDescription(context.buffer(data=points), "2f", ["at"])])


def bare():
    window.clear()
    context.enable_only(context.DEPTH_TEST)
    mesh.render(program)


row("Python's time for a frame, p99", percentile(python, 0.99), "ms", at_most=4)
row("  the longest, with floors being recycled", max(python), "ms")
row("the whole frame, median", percentile(whole, 0.5), "ms")
row(
    "  against a bare mesh of 3,000 triangles",
    percentile(whole, 0.5) / percentile(frames(window, bare)[1], 0.5),
    at_most=2,
)

session = start(case("falldown", largest=6, panel={"gap": 1000, "speed": 0.001, "acceleration": 0}))
play, memory = show(window, session, lambda run: bot(run.game, run.state, 0)), {}
while session.state.depth < 1000:
    for _ in range(8):
        window.app.update(0.25)
    window.on_draw()
    window.flip()
    memory[session.state.depth] = psutil.Process().memory_info().rss
row("memory at floor 1,000, against floor 50", memory[1000] / memory[50], at_most=1.1)
