from statistics import median

from engine.core.autoplay import autoplay
from engine.games.paddletail.bot import player as bot
from tests.benchmarks.measure import app_frame, frames, hidden_window, percentile, row, seconds, show
from tests.content import SHIPPED, case, start


def click_time(rows, cols, clicks=3000):
    session = start(case("paddletail", rows=rows, cols=cols, basket=10**6))
    moves = bot.at_random(session.game, session.state, 0)
    for _ in range(clicks):
        session.play(next(moves))
    script = ";".join(session.script())
    return seconds(lambda: start(session.game.level, script), 3) / clicks


def rounds(level, player, count=100):
    sessions = [start(level, seed=seed) for seed in range(count)]
    for session in sessions:
        autoplay(session, player)
    return sessions


small = click_time(7, 7)
row("clicks a second on 7 × 7", 1 / small, at_least=5000)
row("a click on ten times the tiles, 8 × 61, against that", click_time(8, 61, 600) / small, at_most=12)
row("  on 22 × 22, where one click sets off combo after combo", click_time(22, 22, 100) / small, at_most=12)
medium = SHIPPED.level("paddletail:free-medium")
row("100 rounds by the remembering bot", seconds(lambda: rounds(medium, bot.play), 2), "s", at_most=2)

window = hidden_window()
play = show(window, start(case("paddletail", basket=10**6)), lambda run: bot.play(run.game, run.state, 0))
falling = []


def frame():
    app_frame(window)
    falling.append(type(play.view.timeline.beat).__name__ == "Fell")


python, whole = frames(window, frame, 2400)
python = [time for time, fell in zip(python, falling[-2400:], strict=True) if fell]
row("Python's time for a frame while tiles fall, p99", percentile(python, 0.99), "ms", at_most=4)
row("  the whole frame, median", percentile(whole, 0.5), "ms")

print(
    "\n| level | Good from | random: median | grade | remembering: median | grade | rounds with a rare set |\n|"
    + "---|" * 7
)
for listing in (listing for listing in SHIPPED.listings if listing.game == "paddletail"):
    cells = []
    for player in (bot.at_random, bot.play):
        runs = rounds(SHIPPED.level(listing.id), player)
        game, island = runs[0].game, runs[0].game.island
        grade = island.rules.grade_names[int(median(game.rank(run.state) for run in runs))]
        cells += [f"{median(game.score(run.state) for run in runs):.1f}", grade]
    rare = sum(
        any(sum(tile.resource == kind for tile in run.state.basket) >= 3 for kind in island.rare_odds) for run in runs
    )
    print(
        f"| {listing.title} | {island.limits[1]:g} | {' | '.join(cells)} | {f'{rare} %' if island.rare_odds else '–'} |"
    )
