"""Random clicks and keys at the real screens, with no window shown: `python -m tests.shell.monkey SEED COUNT`."""

import sys
from collections import Counter
from random import Random

from engine.packs.library import Library
from engine.registry import GAMES
from engine.shell.platform.controls import KEYS
from engine.shell.start import open_window

STEPS_A_VISIT = 150
STEPS_BEFORE_A_MENU = 110
STEPS_A_DRAWING = 5


def open_a_level_or_the_launcher(app, random):
    game = random.choice([None, None, *GAMES])
    if game is None:
        app.go.to_launcher()
        return
    levels = [listing.id for listing in app.catalog.listings if listing.game == game]
    app.go.to_level(app.catalog.level(random.choice(levels)), bot=random.random() < 0.1)


def open_a_menu(app, random):
    go = app.go
    random.choice([go.to_daily, go.to_players, go.to_achievements, go.to_statistics, go.to_packs])()


def click_or_drag(app, random):
    at = (random.uniform(-20, 1300), random.uniform(-20, 740))
    click = random.choice(["left"] * 4 + ["right"])
    app.screen.point(at)
    app.screen.press(at, click)
    if random.random() < 0.3:
        at = tuple(place + random.uniform(-200, 200) for place in at)
    app.screen.point(at)
    app.screen.release(at, click)


def scroll(app, random):
    app.screen.scroll(random.choice([-1, 1]))


def press_a_key(app, random):
    name = random.choice(random.choice(list(KEYS.values())))
    if not app.screen.take_key(name):
        app.controls.release_all()
        if action := app.controls.press(name):
            app.act(action)


def main(seed, steps):
    window = open_window(Library(GAMES), visible=False)
    from engine.shell.screens.launcher import Launcher  # It needs Arcade, which is there only now.

    Launcher._open_editor = lambda _: None
    app = window.app
    random = Random(seed)
    visited = Counter()
    for step in range(steps):
        if step % STEPS_A_VISIT == 0:
            open_a_level_or_the_launcher(app, random)
        if step % STEPS_A_VISIT == STEPS_BEFORE_A_MENU:
            open_a_menu(app, random)
        [meddle] = random.choices([click_or_drag, scroll, press_a_key], weights=[50, 5, 45])
        meddle(app, random)
        app.update(random.choice([0.016, 0.016, 0.1, 0.25]))
        visited[type(app.screen).__name__] += 1
        if step % STEPS_A_DRAWING == 0:
            window.painter.begin(window.ctx.screen, (320, 180))
            app.draw(window.painter)
    app.close()
    print(dict(visited))


if __name__ == "__main__":
    main(seed=int(sys.argv[1]), steps=int(sys.argv[2]))
