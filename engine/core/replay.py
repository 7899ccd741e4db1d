"""Replays and saved games: a run in one file, which opens after its pack has changed or gone."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zlib import crc32

from pydantic import TypeAdapter, ValidationError

from engine.core.errors import UserError
from engine.core.game import TICKS, GameEntry, Games
from engine.core.level import Level
from engine.core.migrations import FIRST_FORMAT, Migration, migrated, newest_format
from engine.core.session import LONGEST_RUN, Logged, Session
from engine.core.storage import Damaged, TooNew, read_stored, write_stored


def _with_the_rule_language(data: dict[str, Any]) -> dict[str, Any]:
    """Format 2 lets a level hold counters, mechanics and goals. One of format 1 has none, which is their default."""
    return data


MIGRATIONS: Sequence[Migration] = (_with_the_rule_language,)
"""Those of the file as a whole. A game's state has migrations of its own."""
FORMAT = newest_format(MIGRATIONS)

_TOO_LONG = f"longer than the limit of {LONGEST_RUN // 3600} hours for a replay"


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
    assists: frozenset[str] = frozenset()

    def session(self) -> Session[Any]:
        """The run before its first move."""
        session: Session[Any] = Session(self.entry.rules(self.level), self.seed)
        session.assists.update(self.assists)
        return session

    def resume(self) -> Session[Any]:
        """The run at its last moment."""
        session = self.session()
        if self.state is None:
            session.play_all(self.moves)
            return session
        log = []
        tick = 0
        for text in self.moves:
            if (waited := session.wait_ticks(text)) is None:
                log.append(Logged(tick, text))
            else:
                tick += waited
        session.adopt(session.game.copy(self.state), log, tick)
        return session


def replay_of(entry: GameEntry, session: Session[Any]) -> Replay:
    """A run as a replay, with no file between."""
    return Replay(
        entry=entry,
        level=session.game.level,
        seed=session.seed,
        moves=tuple(session.script()),
        digest=session.report()["digest"],
        assists=frozenset(session.assists),
    )


def write_replay(path: Path, entry: GameEntry, session: Session[Any]) -> None:
    """Stores a run as a replay."""
    if session.tick > LONGEST_RUN * TICKS:
        raise UserError(f"this run is {_TOO_LONG}")
    write_stored(path, recording(entry, session, with_state=False))


def recording(entry: GameEntry, session: Session[Any], with_state: bool) -> dict[str, Any]:  # noqa: FBT001
    """What a replay holds or, with its state, a saved game."""
    report = session.report()
    data = {
        "format": FORMAT,
        "level": session.game.level.to_json(entry.types),
        "seed": session.seed,
        "moves": session.script(),
        "status": report["status"],
        "score": report["score"],
        "digest": report["digest"],
    }
    if session.assists:
        data["assists"] = sorted(session.assists)
    if with_state:
        codec = session.game.codec()
        data["state"] = codec.encode(session.state)
        data["state_format"] = codec.format
    return data


def sealed(data: dict[str, Any]) -> dict[str, Any]:
    """A saved game with its checksum. Nothing else could show that a number in its state has been damaged."""
    rest = {key: value for key, value in data.items() if key != "checksum"}
    return rest | {"checksum": crc32(json.dumps(rest, sort_keys=True).encode())}


def read_recording(path: Path) -> dict[str, Any]:
    """What a file holds, in today's format, if its format and its checksum are right."""
    data = read_stored(path, "replay", FORMAT)
    is_save = "state" in data or "checksum" in data
    if is_save and data.get("checksum") != sealed(data)["checksum"]:
        raise Damaged(f"{path} is damaged: its checksum differs")
    return migrated(data, stored_as=data["format"], migrations=MIGRATIONS)


def read_replay(path: Path, games: Games) -> Replay:
    """Reads a replay or a saved game, or raises a UserError that says what is wrong with it."""
    data = read_recording(path)
    try:
        replay = _replay_in(data, games=games, path=path)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise Damaged(f"{path} is damaged at {place}: {first['msg']}") from None
    except KeyError as error:
        raise Damaged(f"{path} is not a replay, or is damaged: {error} is missing or unknown") from None
    except (TypeError, ValueError, AttributeError) as error:
        raise Damaged(f"{path} is not a replay, or is damaged: {error}") from None
    session = replay.session()
    if replay.state is None and sum(session.wait_ticks(move) or 0 for move in replay.moves) > LONGEST_RUN * TICKS:
        raise Damaged(f"{path} is {_TOO_LONG}")
    return replay


def _replay_in(data: dict[str, Any], *, games: Games, path: Path) -> Replay:
    game = data["level"]["game"]
    if game not in games:
        raise UserError(f"{path} is a replay of {game}, which this Tumblebox lacks")
    entry = games[game]
    level = Level.from_json(data["level"], entry.types)
    for fault in entry.rules.inspect(level):
        if not fault.warning:
            raise ValueError(fault.message)
    run = TypeAdapter(tuple[int, tuple[str, ...], str, frozenset[str]])
    stored = (data["seed"], data["moves"], data["digest"], data.get("assists", ()))
    seed, moves, digest, assists = run.validate_python(stored)
    return Replay(
        entry=entry,
        level=level,
        seed=seed,
        moves=moves,
        digest=digest,
        state=_state_in(data, entry=entry, path=path) if "state" in data else None,
        scored_as=str(data.get("scored_as", "")),
        day=str(data.get("day", "")),
        assists=assists,
    )


def _state_in(data: dict[str, Any], *, entry: GameEntry, path: Path) -> Any:
    codec = entry.rules.codec()
    stored_as = data.get("state_format", FIRST_FORMAT)
    if stored_as > codec.format:
        raise TooNew(
            f"{path} holds a state of format {stored_as}, from a newer Tumblebox; this one reads up to {codec.format}"
        )
    return codec.decode(data["state"], stored_as=stored_as)
