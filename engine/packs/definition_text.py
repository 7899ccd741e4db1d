"""A resolved definition as TOML, with where each value came from."""

from functools import reduce
from operator import getitem

from engine.core.errors import UserError, plain
from engine.packs.catalog import Catalog
from engine.packs.diagnostics import ContentError, errors_in, short_path
from engine.packs.layers import keys_set_by
from engine.packs.names import Key
from engine.packs.toml_writing import key_text, value_text
from schemas.base import fold
from schemas.faults import Fault, quoted, suggest


def keys_called(catalog: Catalog, text: str) -> list[Key]:
    """Every definition that `GAME.TYPE.NAME`, `pack:name` or a bare name can mean."""
    spellings: dict[str, list[Key]] = {}
    for key in (
        Key(pack.id, name) for pack in catalog.packs.values() for name in pack.tables if name.type != "defaults"
    ):
        game, kind, name = key.name
        for spelling in (
            name,
            key.ref,
            f"{game}.{kind}.{name}",
            f"{game}.{kind}.{key.ref}",
            f"{key.pack}:{game}.{kind}.{name}",
        ):
            spellings.setdefault(spelling, []).append(key)
    if fold(text) not in spellings:
        hint = suggest(text, spellings)
        hint = hint if hint.endswith("?") else "write a definition's name, pack:name or GAME.TYPE.NAME"
        raise UserError(f"nothing is called {quoted(text)}; {hint}")
    return spellings[fold(text)]


def described(catalog: Catalog, key: Key) -> str:
    """One definition. Raises ContentError if it is broken."""
    layered, definition = catalog.resolve(key)
    if layered is None or definition is None:
        raise ContentError(errors_in(catalog.diagnose(key)))
    lines = [f"[{'.'.join(map(key_text, key.name))}]  # in the pack {key.pack}"]
    for name, value in definition.model_dump(mode="json", exclude_none=True).items():
        if name not in layered.data:
            lines.append(f"{name} = {value_text(value, False)}  # by default")
            continue
        for path in list(keys_set_by({name: layered.data[name]})) or [(name,)]:
            origin, written = layered.place(Fault("", at=path)), reduce(getitem, path, layered.data)  # type: ignore[arg-type]
            keys = ".".join(key_text(str(step)) for step in path)
            lines.append(f"{keys} = {value_text(written, False)}  # {short_path(origin.file)}:{origin.line}")
    return "\n".join(map(plain, lines))
