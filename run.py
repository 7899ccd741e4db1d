"""Runs Tumblebox from a checkout, setting up whatever is missing. It needs only Python.

python run.py [ARGUMENTS]    the `tumblebox` command
python run.py test [PYTEST]  the linters and every test; with arguments, only pytest
python run.py test-windows   the tests and the standalone build on Windows' Python, under Wine
python run.py bench [NAME]   the benchmarks
python run.py build          makes a standalone folder, dist/tumblebox
python run.py docs           makes the reference, the cookbook's page and the JSON Schemas again
python run.py pictures       makes the icons, the covers and the docs' pictures again
"""

import os
import shutil
import subprocess
import sys
import venv
from ctypes.util import find_library
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent
BIN = "Scripts" if os.name == "nt" else "bin"
VENV = ROOT / ".venv"

# Debian's package for each library and program.
TO_PLAY = {"GL": "libgl1 libgl1-mesa-dri", "GLU": "libglu1-mesa", "EGL": "libegl1", "fontconfig": "libfontconfig1"}
TO_TEST = {"Xvfb": "xvfb", "xdotool": "xdotool", "setxkbmap": "x11-xkb-utils"}
TO_BE_WINDOWS = {"wine": "wine wine64", "x86_64-w64-mingw32-ld": "binutils-mingw-w64-x86-64"}
MAKERS = {"docs": "tests.generated", "pictures": "tests.pictures"}


def run(*command: object) -> None:
    """Runs a command in the checkout, and stops if it fails."""
    if status := subprocess.call([str(part) for part in command], cwd=ROOT):
        sys.exit(status)


def install_packages() -> None:
    """Makes `.venv` match the lock file, with a uv of its own if there is none."""
    stamp = VENV / "synced"
    wanted = sha256(b"".join((ROOT / name).read_bytes() for name in ("uv.lock", "pyproject.toml"))).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv; this happens once.", file=sys.stderr)
    bootstrap = ROOT / ".bootstrap"
    uv = shutil.which("uv") or shutil.which("uv", path=bootstrap / BIN)
    if uv is None:
        try:
            venv.create(bootstrap, with_pip=True)
        except (subprocess.CalledProcessError, SystemExit):  # Debian ships venv's pip apart.
            run(*as_root(), "apt-get", "update", "-qq")
            run(*as_root(), "apt-get", "install", "-y", "-qq", "python3-venv")
            venv.create(bootstrap, with_pip=True)
        run(bootstrap / BIN / "python", "-m", "pip", "install", "--quiet", "uv")
        uv = str(bootstrap / BIN / "uv")
    supported = (3, 11) <= sys.version_info[:2] <= (3, 14)
    python = ["--python", sys.executable] if supported else []
    os.environ.pop("VIRTUAL_ENV", None)
    run(uv, "sync", "--frozen", "--quiet", "--compile-bytecode", *python)
    stamp.write_text(wanted)


def as_root() -> list[str]:
    """What to put before a command that installs system packages."""
    return [] if os.geteuid() == 0 else ["sudo"]


def install_system(programs: dict[str, str]) -> None:
    """On Linux, installs the graphics libraries and these programs if they are missing."""
    if sys.platform != "linux":
        return
    missing = [package for name, package in TO_PLAY.items() if not find_library(name)]
    missing += [package for name, package in programs.items() if not shutil.which(name)]
    if missing and not shutil.which("apt-get"):
        print(f"Install your system's packages for: {' '.join(missing)}", file=sys.stderr)
    elif missing:
        print(f"Installing with apt-get: {' '.join(missing)}", file=sys.stderr)
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        run(*as_root(), "apt-get", "update", "-qq")
        run(*as_root(), "apt-get", "install", "-y", "-qq", *" ".join(missing).split())


def main(arguments: list[str]) -> None:
    """Does what the first argument says."""
    task, *rest = arguments or [""]
    install_packages()
    python = VENV / BIN / "python"
    if task in ("test", "bench", "pictures"):
        install_system(TO_TEST)
    elif task == "test-windows":
        install_system(TO_TEST | TO_BE_WINDOWS)
    elif task in ("", "play", "edit", "replay", "screenshot"):
        install_system({})
    if task == "test":
        if not rest:
            run(python, "-m", "ruff", "check", ".")
            run(python, "-m", "ruff", "format", "--check", "--quiet", ".")
            run(python, "-m", "mypy")
            run(VENV / BIN / "lint-imports")
        run(python, "-m", "pytest", *(rest or ["-n", "2", "-q"]))
    elif task == "test-windows":
        run(python, "-m", "tests.windows", *rest)
    elif task == "bench":
        run(python, "-m", "tests.benchmarks", *rest)
    elif task == "build":
        run(python, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", "packaging/tumblebox.spec")
        run(ROOT / "dist" / "tumblebox" / "tumblebox", "check")
    elif task in MAKERS:
        run(python, "-m", MAKERS[task], *rest)
    else:
        sys.exit(subprocess.call([str(VENV / BIN / "tumblebox"), *arguments]))


if __name__ == "__main__":
    main(sys.argv[1:])
