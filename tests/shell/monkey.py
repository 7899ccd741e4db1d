"""Random clicks and keys at the real screens, with no window shown: `python -m tests.shell.monkey SEED COUNT`."""

import sys
from collections import Counter
from random import Random

from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.platform.controls import KEYS
from engine.shell.start import open_window

window = open_window(Library(GAMES), visible=False)
from engine.shell.play.starting import play_level  # noqa: E402
from engine.shell.screens.launcher import Launcher  # noqa: E402

app, random, visited = window.app, Random(int(sys.argv[1])), Counter()
Launcher._open_editor = lambda _: None
for step in range(int(sys.argv[2])):
    if step % 150 == 0:
        game = random.choice([None, None, *GAMES])
        levels = [listing.id for listing in app.catalog.listings if listing.game == game]
        app.show(
            play_level(app, app.catalog.level(random.choice(levels)), bot=random.random() < 0.1)
            if game
            else Launcher(app)
        )
    if step % 150 == 110:
        go = app.go
        random.choice([go.to_daily, go.to_players, go.to_achievements, go.to_statistics, go.to_packs])()
    at, click, choice = (
        (random.uniform(-20, 1300), random.uniform(-20, 740)),
        random.choice(["left"] * 4 + ["right"]),
        random.random(),
    )
    if choice < 0.5:
        app.screen.point(at)
        app.screen.press(at, click)
        app.screen.point(
            at := at
            if random.random() < 0.7
            else (at[0] + random.uniform(-200, 200), at[1] + random.uniform(-200, 200))
        )
        app.screen.release(at, click)
    elif choice < 0.55:
        app.screen.scroll(random.choice([-1, 1]))
    elif not app.screen.take_key(name := random.choice(random.choice(list(KEYS.values())))):
        app.controls.release_all()
        if action := app.controls.press(name):
            app.act(action)
    app.update(random.choice([0.016, 0.016, 0.1, 0.25]))
    visited[type(app.screen).__name__] += 1
    if step % 5 == 0:
        window.painter.begin(window.ctx.screen, (320, 180))
        app.draw(window.painter)
app.close()
print(dict(visited))
