"""A resolved definition as TOML, with where each value came from."""

from collections.abc import Iterator

from engine.core.errors import UserError, plain
from engine.packs.catalog import Catalog
from engine.packs.diagnostics import ContentError, errors_in, short_path
from engine.packs.layers import Layered
from engine.packs.names import Key
from engine.packs.pack import DEFAULTS
from engine.packs.raw_values import keys_set_by, value_at
from engine.packs.toml_writing import key_text, value_text
from schemas.base import fold
from schemas.faults import Fault, KeyPath, did_you_mean, nearest, quoted


def keys_called(catalog: Catalog, text: str) -> list[Key]:
    """Every definition that `GAME.TYPE.NAME`, `pack:name` or a bare name can mean."""
    keys = [Key(pack.id, name) for pack in catalog.packs.values() for name in pack.all_tables if name.type != DEFAULTS]
    if found := [key for key in keys if fold(text) in _spellings(key)]:
        return found
    meant = nearest(text, {spelling for key in keys for spelling in _spellings(key)})
    hint = did_you_mean(meant) if meant else "write a definition's name, pack:name or GAME.TYPE.NAME"
    raise UserError(f"nothing is called {quoted(text)}; {hint}")


def _spellings(key: Key) -> list[str]:
    name = key.name.name
    kind = ".".join(key.name.header[:-1])
    return [name, key.ref, f"{kind}.{name}", f"{kind}.{key.ref}", f"{key.pack}:{kind}.{name}"]


def described(catalog: Catalog, key: Key) -> str:
    """One definition. Raises ContentError if it is broken."""
    layered, definition = catalog.resolve(key)
    if layered is None or definition is None:
        raise ContentError(errors_in(catalog.diagnose(key)))
    lines = [f"[{_path_text(key.name.header)}]  # in the pack {key.pack}"]
    for name, value in definition.model_dump(mode="json", exclude_none=True).items():
        if name in layered.data:
            lines += _written_lines(layered, name)
        else:
            lines.append(f"{name} = {value_text(value, alone=False)}  # by default")
    return "\n".join(plain(line) for line in lines)


def _written_lines(layered: Layered, name: str) -> Iterator[str]:
    """A line for a key, or for each key of a table, since each may come from another layer."""
    paths = list(keys_set_by({name: layered.data[name]})) or [(name,)]
    for path in paths:
        origin = layered.place(Fault("", at=path))
        value = value_text(value_at(layered.data, path), alone=False)
        yield f"{_path_text(path)} = {value}  # {short_path(origin.file)}:{origin.line}"


def _path_text(path: KeyPath) -> str:
    return ".".join(key_text(str(step)) for step in path)
