"""What the first release wrote and offered. No command makes these files again, and none may be changed."""

import json
from pathlib import Path

RELEASE = Path(__file__).parent / "0.1"


def frozen_json(name):
    return json.loads((RELEASE / name).read_text(encoding="utf-8"))


def frozen_lines(name):
    return (RELEASE / name).read_text(encoding="utf-8").splitlines()
