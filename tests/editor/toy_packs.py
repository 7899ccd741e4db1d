"""Packs for the toy game, in a workspace of their own."""

import tomli

from editor.model.expression_help import ExpressionHelp
from editor.model.slots import Slot
from editor.model.subject import Subject
from editor.model.workspace import Workspace
from engine.packs.library import Library
from engine.packs.names import Key
from engine.packs.pack import Name
from tests.content import write
from tests.rules import toy


class ToyPacks:
    """The first is `mod`. A definition is named by `TYPE.NAME`."""

    def __init__(self, folder, mod, **others):
        self.folder = write(folder, {f"{name}.toml": text for name, text in {"mod": mod, **others}.items()})
        builtin = write(folder / "builtin", {"toy/pack.toml": toy.BASE + "[toy.sound.ding]\n"})
        files = [folder / f"{name}.toml" for name in ("mod", *others)]
        self.work = Workspace(Library(toy.GAMES, files, builtin=builtin))

    def key(self, name, pack="mod"):
        return Key(pack, Name("toy", *name.split(".")))

    def subject(self, name):
        return Subject(self.work, self.key(name))

    def text(self, pack="mod"):
        return self.work.text_of(str(self.folder / f"{pack}.toml"))

    def data(self, name, pack="mod"):
        kind, name = name.split(".")
        return tomli.loads(self.text(pack))["toy"][kind][name]

    def errors(self):
        packs = [pack for pack in self.work.catalog.packs.values() if not pack.builtin]
        return [found.message for found in self.work.catalog.diagnostics(packs) if found.severity == "error"]

    def slot(self, name, *path):
        subject = self.subject(name)
        return Slot(subject.shape).at(subject.data, path)

    def guide(self, name, *path):
        slot = self.slot(name, *path)
        return ExpressionHelp(self.subject(name), slot.shape.formula, slot.scope)
