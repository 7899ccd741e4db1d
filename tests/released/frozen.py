"""What the first release wrote and offered. No command makes these files again, and none may be changed."""

import json
import zipfile
from pathlib import Path

RELEASE = Path(__file__).parent / "0.1"


def frozen_json(name):
    return json.loads((RELEASE / name).read_text(encoding="utf-8"))


def frozen_lines(name):
    return (RELEASE / name).read_text(encoding="utf-8").splitlines()


def shipped_runs():
    """The seed, the digest and the moves of each released level's run, by the level's id."""
    with zipfile.ZipFile(RELEASE / "runs.zip") as archive:
        runs = [json.loads(archive.read(name)) for name in archive.namelist() if name.startswith("shipped/")]
    return {run["level"]["id"]: (run["seed"], run["digest"], ";".join(run["moves"])) for run in runs}
