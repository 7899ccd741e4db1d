"""Replays and saved games: a run in one file, which opens after its pack has changed or gone."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from pydantic import TypeAdapter, ValidationError

from engine.core.errors import UserError
from engine.core.game import TICKS, GameEntry, Games
from engine.core.level import Level
from engine.core.session import LONGEST_RUN, Logged, Session
from engine.core.storage import Damaged, read_stored, write_stored

FORMAT = 1

_TOO_LONG = f"longer than the limit of {LONGEST_RUN // 3600} hours for a replay"
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class Replay:
    """A stored run. A saved game also has `state`, so it opens after a rule has been corrected."""

    entry: GameEntry
    level: Level
    seed: int
    moves: tuple[str, ...]
    digest: str
    state: Any = None
    scored_as: str = ""
    day: str = ""

    def session(self) -> Session[Any]:
        """The run before its first move."""
        return Session(self.entry.rules(self.level), self.seed)

    def resume(self) -> Session[Any]:
        """The run at its last moment."""
        session = self.session()
        if self.state is None:
            session.play_all(self.moves)
            return session
        log, tick = [], 0
        for text in self.moves:
            if (ticks := session.wait_ticks(text)) is None:
                log.append(Logged(tick, text))
            else:
                tick += ticks
        session.adopt(session.game.copy(self.state), log, tick)
        return session


def write_replay(path: Path, entry: GameEntry, session: Session[Any]) -> None:
    """Stores a run as a replay."""
    if session.tick > LONGEST_RUN * TICKS:
        raise UserError(f"this run is {_TOO_LONG}")
    write_stored(path, recording(entry, session, with_state=False))


def recording(entry: GameEntry, session: Session[Any], with_state: bool) -> dict[str, Any]:
    """What a replay holds or, with its state, a saved game."""
    report = session.report()
    data = {
        "format": FORMAT,
        "level": session.game.level.to_json(entry.types),
        "seed": session.seed,
        "moves": session.script(),
        **{key: report[key] for key in ("status", "score", "digest")},
    }
    if with_state:
        data["state"] = _adapter(session.game.state_type).dump_python(session.state, mode="json")
    return data


def sealed(data: dict[str, Any]) -> dict[str, Any]:
    """A saved game with its checksum. Nothing else could show that a number in its state has been damaged."""
    rest = {key: value for key, value in data.items() if key != "checksum"}
    return rest | {"checksum": crc32(json.dumps(rest, sort_keys=True).encode())}


def read_recording(path: Path) -> dict[str, Any]:
    """What a file holds, if its format and its checksum are right."""
    data = read_stored(path, "replay", FORMAT)
    if not data.keys().isdisjoint(("state", "checksum")) and data.get("checksum") != sealed(data)["checksum"]:
        raise Damaged(f"{path} is damaged: its checksum differs")
    return data


def read_replay(path: Path, games: Games) -> Replay:
    """Reads a replay or a saved game, or raises a UserError that says what is wrong with it."""
    data = read_recording(path)
    try:
        if (entry := games.get(data["level"]["game"])) is None:
            raise UserError(f"{path} is a replay of {data['level']['game']}, which this Tumblebox lacks")
        level = Level.from_json(data["level"], entry.types)
        for fault in entry.rules.inspect(level):
            if not fault.warning:
                raise ValueError(fault.message)
        seed, moves, digest = TypeAdapter(tuple[int, tuple[str, ...], str]).validate_python(
            (data["seed"], data["moves"], data["digest"])
        )
        state = None
        if "state" in data:
            state = _adapter(entry.rules.state_type).validate_python(data["state"])
    except ValidationError as error:
        first = error.errors()[0]
        raise Damaged(f"{path} is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    except KeyError as error:
        raise Damaged(f"{path} is not a replay, or is damaged: {error} is missing or unknown") from None
    except (TypeError, ValueError, AttributeError) as error:
        raise Damaged(f"{path} is not a replay, or is damaged: {error}") from None
    replay = Replay(entry, level, seed, moves, digest, state, *(str(data.get(key, "")) for key in ("scored_as", "day")))
    session = replay.session()
    if state is None and sum(session.wait_ticks(move) or 0 for move in moves) > LONGEST_RUN * TICKS:
        raise Damaged(f"{path} is {_TOO_LONG}")
    return replay
