"""Random real clicks and keys at the editor: `python -m tests.editor.monkey SEED COUNT`. It works on a copy."""

import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from engine.registry import GAMES
from tests import desk as desks
from tests.designer import Designer

KEYS = [
    "Return",
    "Escape",
    "Escape",
    "Tab",
    "Delete",
    "F2",
    "BackSpace",
    "ctrl+z",
    "ctrl+y",
    "ctrl+d",
    "ctrl+c",
    "ctrl+v",
    "ctrl+s",
    "ctrl+n",
    "ctrl+Up",
    *"belpfirxyz",
    *("Left", "Down", "ctrl+a", "ctrl+x", "ctrl+w", "ctrl+g", "ctrl+e", "ctrl+i", "ctrl+Right"),
]
WORDS = ["0", "-1", "3", "2,5", "1e99", "nan", "x", "", "é##", '"', "[", "red", "999999"]
AVOIDED = ("Quit", "Play", "Play from here", "menus.file", "File", "canvas", "action.play", "play-part")

random = Random(int(sys.argv[1]))
with tempfile.TemporaryDirectory() as folder, desks.Desk(Path(folder, "home")) as desk:
    for name in ("engine", "editor", "schemas", "content", "examples"):
        shutil.copytree(desks.ROOT / name, Path(folder, name))
    desks.ROOT = Path(folder)
    desk.env |= {"HOME": folder, "PYTHONPATH": folder}
    for step in range(int(sys.argv[2])):
        if step % 200 == 0:
            for program in desk.programs:
                program.stop()
            shutil.rmtree(Path(folder, "home", "recovery"), ignore_errors=True)
            hand = Designer(desk, Path(folder, "content", random.choice(list(GAMES))))
        anywhere = random.uniform(5, 1360), random.uniform(65, 795)
        choice = random.random()
        if choice < 0.35:
            places = [place for name, place in hand.places().items() if name not in AVOIDED]
            hand.press(*random.choice(places or [anywhere]))
        elif choice < 0.6:
            hand.press(*anywhere, random.choice([1, 1, 1, 3, 4, 5]))
        elif choice < 0.7:
            desk.drag(*((random.uniform(250, 980), random.uniform(130, 580)) for _ in range(3)))
        elif choice < 0.88:
            hand.keys(random.choice(KEYS))
        else:
            desk.xdotool("type", "--", random.choice(WORDS))
        log = "\n".join(line[:200] for line in hand.editor.lines[-40:])
        assert hand.editor.process.poll() is None and "Traceback" not in log, f"at step {step}:\n{log}"
print(f"{sys.argv[2]} inputs broke nothing")
