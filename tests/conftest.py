import subprocess
import sys
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, settings

from tests.desk import ROOT, Desk

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if sys.platform == "win32" and (mark := item.get_closest_marker("not_on_windows")):
        pytest.skip(*mark.args)


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, shared_cache):
    folder = tmp_path_factory.mktemp("home")
    if sys.platform != "win32":  # Links need a privilege there, and Wine needs its display.
        (folder / "cache").symlink_to(shared_cache, target_is_directory=True)
        monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setenv("TUMBLEBOX_HOME", str(folder))
    return folder


@pytest.fixture
def desk(home):
    if sys.platform != "linux":
        pytest.skip("it needs Xvfb and xdotool")
    with Desk(home) as desk:
        yield desk


@pytest.fixture
def tumblebox():
    """Runs the real command. Whatever else happens, it must not show a traceback."""

    def run(*arguments, status=0, env=None, cwd=ROOT):
        command = [sys.executable, "-m", "engine", *map(str, arguments)]
        done = subprocess.run(
            command,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=cwd,
            env=env,
            timeout=300,
            check=False,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def full_disk(monkeypatch):
    """Within `with full_disk():`, nothing can be written."""

    def refuse(_):
        raise OSError(28, "No space left on device")

    @contextmanager
    def filled():
        with monkeypatch.context() as patched:
            patched.setattr("os.fsync", refuse)
            yield

    return filled
