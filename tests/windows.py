"""Runs the tests on Windows' Python under Wine, and builds and runs the standalone folder there.

`python run.py test-windows [PYTEST]` comes here. With arguments it runs only pytest, and with `build` only the build.
All that it sets up is in `.windows`, and is kept for the next time.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from hashlib import sha256
from pathlib import Path

from tests.designer import Designer
from tests.desk import ROOT, Desk

FOLDER = ROOT / ".windows"
PYTHON = FOLDER / "python"
PREFIX = FOLDER / "wine"
DIST = FOLDER / "dist"
BESIDE_THE_TOOLBAR = (1100, 34)
FRAME = (4, 23)
"""How far a window's inside is from its corner."""
VERSION = "3.11"
"""On 3.12, the `platform` module aborts Wine 8."""


def run(*command, **settings):
    return subprocess.run([str(part) for part in command], cwd=settings.pop("cwd", ROOT), check=True, **settings)


def on_windows(path):
    return f"Z:{path}".replace("/", "\\")


def wine_environment(desk):
    environment = {
        **desk.env,
        "WINEPREFIX": str(PREFIX),
        "WINEDEBUG": "-all",
        "WINEPATH": on_windows(PYTHON / "Library/bin"),
        # Wine 8's xinput1_4 and ucrtbase lack functions that pyglet and numpy call. Python has its own ucrtbase.
        # The first two would offer downloads, and the debugger would wait for a click.
        "WINEDLLOVERRIDES": "mscoree,mshtml,xinput1_4,winedbg.exe=;ucrtbase=n,b",
        "LC_ALL": "C.UTF-8",
        "PYTHONPYCACHEPREFIX": on_windows(FOLDER / "bytecode"),
    }
    for name in ("TUMBLEBOX_HOME", "PYTHONPATH", "VIRTUAL_ENV"):
        environment.pop(name, None)
    return environment


def install_python():
    if not (PYTHON / "python.exe").exists():
        if not shutil.which("micromamba"):
            sys.exit(
                "This needs micromamba, to fetch Windows' Python from conda-forge. Install it, and run this again."
            )
        run(
            "micromamba",
            "create",
            "-qy",
            "-p",
            PYTHON,
            "--platform",
            "win-64",
            "-c",
            "conda-forge",
            f"python={VERSION}",
        )


def install_packages():
    """The versions of the lock file, and Tumblebox's own entry points."""
    stamp = FOLDER / "synced"
    wanted = sha256(b"".join((ROOT / name).read_bytes() for name in ("uv.lock", "pyproject.toml"))).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    uv = [sys.executable, "-m", "uv", "--quiet"]
    requirements = FOLDER / "requirements.txt"
    run(*uv, "export", "--frozen", "--no-hashes", "--output-file", requirements)
    platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
    run(*uv, "pip", "install", *platform, "--no-deps", "--target", PYTHON / "Lib/site-packages", "-r", requirements)
    for link in (PYTHON / "Lib/site-packages").glob("*tumblebox*.pth"):
        link.unlink()  # It is a hard link, which uv's cache and `.venv` share.
        link.write_text(on_windows(ROOT))
    stamp.write_text(wanted)


def make_prefix(environment):
    """Wheels that are built with Rust need a library that Wine 8 lacks. One forwarded function stands in for it."""
    library = PREFIX / "drive_c/windows/system32/bcryptprimitives.dll"
    if library.exists():
        return
    run("wineboot", "--init", env=environment)
    run("winecfg", "-v", "win10", env=environment)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "exports.def").write_text(
            "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        )
        run("x86_64-w64-mingw32-as", "-o", "empty.o", input=b"", cwd=folder)
        run("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", library, "empty.o", "exports.def", cwd=folder)


def wine(environment, *command, **settings):
    """Python under Wine cannot start with a terminal or a file for its streams, so they are all pipes."""
    with subprocess.Popen(
        ["wine", *map(str, command)],
        env=environment,
        cwd=settings.get("cwd", ROOT),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        process.stdin.close()
        said = b""
        while chunk := process.stdout.read1():
            said += chunk
            if not settings.get("quietly"):
                sys.stdout.buffer.write(chunk)
                sys.stdout.flush()
    if process.returncode:
        unseen = said.decode(errors="replace") if settings.get("quietly") else ""
        sys.exit(f"{unseen}It ended with status {process.returncode}.")
    return said


def build_and_run(desk, environment):
    """The folder runs from a path with an accent, with no Python on the PATH, and must play as this system does."""
    places = ["--distpath", on_windows(DIST), "--workpath", on_windows(FOLDER / "build")]
    spec = "packaging/tumblebox.spec"
    wine(environment, PYTHON / "python.exe", "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", *places, spec)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "José Łódź")
        program = shutil.copytree(DIST / "tumblebox", folder / "tumblebox") / "tumblebox.exe"
        shutil.copy(PYTHON / "ucrtbase.dll", program.parent)  # Windows has it whole, so the build leaves it out.
        alone = {**environment, "WINEPATH": "", "TUMBLEBOX_HOME": on_windows(folder / "home")}
        wine(alone, program, "check", cwd=folder)
        for level in (
            "linx:serpent",
            "monsters:midnight",
            "falldown:classic",
            "paddletail:full-larder",
            "brood:last-egg",
        ):
            there = json.loads(wine(alone, program, "sim", level, "--bot", cwd=folder, quietly=True))
            here = json.loads(run(sys.executable, "-m", "engine", "sim", level, "--bot", capture_output=True).stdout)
            assert there == here, f"{level} plays differently"
        wine(alone, program, "screenshot", "falldown:classic", "-o", on_windows(FOLDER / "game.png"), cwd=folder)
        open_the_editor(desk, alone, program)
    print(f"The standalone folder is {DIST / 'tumblebox'}. Pictures of it at work are in {FOLDER}.")


def open_the_editor(desk, environment, program):
    """A verdict shows that it can start a process of its own, and a run that the game draws for it."""
    editor = desk.start("edit", "brood:first-egg", command=["wine", program], env=environment)
    editor.expect("verdict Won", 120)
    hand = Designer.at(desk, editor)
    hand.press(*BESIDE_THE_TOOLBAR)  # With no window manager, Wine gives a window the keys only after a click.
    x, y = hand.place("watch")
    hand.press(x + FRAME[0], y + FRAME[1])
    editor.expect("moment", 60)
    desk.picture(1400, 850).save(FOLDER / "editor.png")
    editor.stop()


def main(arguments):
    FOLDER.mkdir(exist_ok=True)
    install_python()
    install_packages()
    with Desk(FOLDER / "home") as desk:
        environment = wine_environment(desk)
        try:
            make_prefix(environment)
            if arguments != ["build"]:
                wine(environment, PYTHON / "python.exe", "-m", "pytest", *(arguments or ["-n", "2", "-q"]))
            if arguments in ([], ["build"]):
                build_and_run(desk, environment)
        finally:
            subprocess.run(["wineserver", "--kill"], env=environment, check=False)  # Only that of our own prefix.


if __name__ == "__main__":
    main(sys.argv[1:])
