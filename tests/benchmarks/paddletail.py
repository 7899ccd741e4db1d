from functools import partial
from itertools import islice
from typing import NamedTuple

from engine.core.autoplay import autoplay
from engine.core.jobs import Job
from engine.core.parts import Order, moves_only
from engine.core.session import Session
from engine.games.paddletail import ENTRY
from engine.games.paddletail.bot import player as bot
from engine.games.paddletail.rules.events import Dealt, Fell, Gathered, Turned
from engine.playtest.skills import three_skills
from schemas.paddletail_playtest import Recipe
from tests.benchmarks.measure import app_frame, frames, hidden_window, percentile, row, seconds, show
from tests.content import SHIPPED, case, start

FIVE_MECHANICS = """
[paddletail.counter.left]
title = "Clicks left"
start = 1000000
[paddletail.counter.multiplier]
title = "Multiplier"
least = 1
most = 5
[paddletail.counter.order]
[paddletail.mechanic.few-clicks]
on_move = [{ do = "add", counter = "left", amount = -1 }]
fails = [{ if = "left <= 0" }]
[paddletail.mechanic.multiplier]
on_match = [{ do = "score", points = "gain * (multiplier - 1)" }, { do = "add", counter = "multiplier" }]
on_move = [{ do = "add", counter = "multiplier", amount = -1, if = "sets == 0" }]
[paddletail.mechanic.orders]
on_gather = [{ do = "add", counter = "order", if = "kind == 'durians'" }]
goals = [{ if = "order >= 1000000", text = "Durians" }]
[paddletail.mechanic.tremor]
on_move = [{ do = "exchange", target = "row", if = "moves % 5 == 0" }]
[paddletail.mechanic.rustle]
on_match = [{ do = "turn", to = "up", target = { area = "beside", random = 1 } }]
"""
FIVE = {"extra": FIVE_MECHANICS, "mechanics": "few-clicks multiplier orders tremor rustle"}


class Cost(NamedTuple):
    """In seconds."""

    a_click: float
    a_moved_tile: float


def tiles_moved_by(event):
    """A tile counts each time that it turns, is gathered, falls or is dealt."""
    match event:
        case Turned(tiles=tiles) | Gathered(cells=tiles) | Fell(came=tiles) | Dealt(after=tiles):
            return len(tiles)
    return 0


def cost_of_clicks(rows, cols, clicks=3000, **keys):
    session = start(case("paddletail", rows=rows, cols=cols, basket=10**6, **keys))
    moves = bot.at_random(session.game, session.state, 0)
    moved = sum(tiles_moved_by(event) for _ in range(clicks) for event in session.play(next(moves)))
    script = session.script()
    dealt = [Session(session.game, session.seed) for _ in range(5)]
    spent = min(seconds(partial(again.play_all, script), 1) for again in dealt)
    return Cost(a_click=spent / clicks, a_moved_tile=spent / moved)


def rounds(level, player, count=100):
    sessions = [start(level, seed=seed) for seed in range(count)]
    for session in sessions:
        autoplay(session, player)
    return sessions


def longest_combo():
    """Sets of one, and a rare tile for each overfill piece: many a click goes on to the last combo."""
    extra = "[paddletail.resource.one]\nset = 1\nvalue = 1"
    text = case("paddletail", extra, rows=64, cols=64, basket=10**6, resources=["one"], rares=["gems"], meter=1)
    session = start(text)
    moves = bot.at_random(session.game, session.state, 0)
    longest = 0
    for _ in range(40):
        longest = max(longest, seconds(partial(session.play, next(moves)), 1))
    return longest


small = cost_of_clicks(7, 7)
row("clicks a second on 7 × 7", 1 / small.a_click, at_least=5000)
row("  with five mechanics, against that", small.a_click / cost_of_clicks(7, 7, **FIVE).a_click, at_least=0.33)
row("a click's cost for each tile that moves, on 7 × 7", 10**6 * small.a_moved_tile, "µs")
for rows, cols, clicks in ((8, 61, 600), (22, 22, 200), (64, 64, 60)):
    growth = cost_of_clicks(rows, cols, clicks).a_moved_tile / small.a_moved_tile
    row(f"  on {rows} × {cols}, against that", growth, at_most=1.2)
row("the longest of 40 clicks on 64 × 64, with up to 100 combos each", longest_combo(), "s", at_most=0.25)
medium = SHIPPED.level("paddletail:free-medium")
row("100 rounds by the remembering bot", seconds(lambda: rounds(medium, bot.play), 2), "s", at_most=2)


def move_time(skill, rows, cols, moves=200):
    """The bot's own seconds for a move, without the rules'."""
    session = start(case("paddletail", rows=rows, cols=cols, basket=10**6))
    choices = moves_only(ENTRY.parts.tester().bot(skill)(session.game, session.state, 0))
    whole = seconds(lambda: session.play_all(islice(choices, moves)), 1)
    script = ";".join(session.script())
    return (whole - seconds(lambda: start(session.game.level, script), 1)) / moves


def drafts(count=100):
    generator = ENTRY.parts.generator()
    recipes = list(SHIPPED.every("paddletail", Recipe).values())
    for layout in range(count):
        recipe = recipes[layout % len(recipes)]
        Job(generator.draft(SHIPPED, recipe, Order(seed=0), layout=layout, hardness=0.5)).finish()


for name, skill in three_skills(SHIPPED, ENTRY).items():
    small = move_time(skill, 7, 7)
    row(f"a move of the {name} on 7 × 7", 1000 * small, "ms")
    row("  on ten times the tiles, 8 × 61, against that", move_time(skill, 8, 61) / small, at_most=12)
row("100 drafts of islands", seconds(drafts, 2), "s", at_most=2)

window = hidden_window()


def frames_of_falls(**keys):
    play = show(window, start(case("paddletail", basket=10**6, **keys)), lambda run: bot.play(run.game, run.state, 0))
    falling = []

    def frame():
        app_frame(window)
        falling.append(type(play.view.timeline.beat).__name__ == "Fell")

    python, whole = frames(window, frame, 2400)
    return [time for time, fell in zip(python, falling[-2400:], strict=True) if fell], whole


python, whole = frames_of_falls()
row("Python's time for a frame while tiles fall, p99", percentile(python, 0.99), "ms", at_most=4)
row("  the whole frame, median", percentile(whole, 0.5), "ms")
python, _ = frames_of_falls(**FIVE)
row("Python's time for such a frame with five mechanics, p99", percentile(python, 0.99), "ms", at_most=4)
