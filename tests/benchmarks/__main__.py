"""Runs the benchmarks: `python run.py bench [NAME...]`. Each has a process of its own, and prints its rows."""

import compileall
import os
import subprocess
import sys
import tempfile
from pathlib import Path

names = sys.argv[1:] or sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py") if path.stem != "measure")
for package in ("engine", "editor", "schemas"):
    compileall.compile_dir(Path(__file__).parents[2] / package, quiet=1)
failed = False
for name in names:
    print(f"\n{name}", flush=True)
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", f"tests.benchmarks.{name}"]
        failed |= bool(subprocess.call(command, env={**os.environ, "TUMBLEBOX_HOME": home}))
sys.exit(failed)
