"""Records the bot's run of every shipped level: `python run.py record`, after a level or a rule is changed."""

import json
from pathlib import Path

from engine.core.autoplay import prove
from engine.registry import GAMES
from tests.content import SHIPPED, start

RUNS = Path(__file__).parent / "stored" / "runs.json"

if __name__ == "__main__":
    runs = {}
    for listing in SHIPPED.listings:
        level = SHIPPED.level(listing.id)
        session = start(level, seed=level.spec.seed or 0)
        prove(session, GAMES[level.game])
        runs[listing.id] = [session.seed, session.report()["digest"], ";".join(session.script())]
    RUNS.write_text("{\n" + ",\n".join(f"{json.dumps(ref)}: {json.dumps(run)}" for ref, run in runs.items()) + "\n}\n")
