"""Stacking a definition on its defaults and its parents, and applying the patches that aim at each."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.game import Games
from engine.packs.diagnostics import Diagnostic, errors_in
from engine.packs.layers import Layered
from engine.packs.load_order import LoadOrder
from engine.packs.names import Key, Names
from engine.packs.pack import DEFAULTS, Name, Table
from engine.packs.pack_tables import types_of
from engine.packs.patch_index import PackPatch, PatchIndex
from engine.packs.validator import Validated, Validator
from schemas.base import CosmeticDefinition, Definition
from schemas.cosmetics import rule_fields, rules_in
from schemas.faults import Fault, Faulty

LONGEST_LINEAGE = 32

_TOO_LONG = Fault(f"this chain of extends is longer than the limit of {LONGEST_LINEAGE}", at=("extends",))


class Inheritance:
    """Works out each definition's merged keys when they are first asked for."""

    def __init__(self, order: LoadOrder, names: Names, games: Games) -> None:
        self.patches = PatchIndex(order, names, games)
        self.named_before_patches: set[Key] = set()
        """What the definitions patched so far named at first, though a patch may have taken it out."""
        self._order = order
        self._names = names
        self._games = games
        self._validator = Validator(games, names)
        self._stacked: dict[Key, Layered | list[Diagnostic]] = {}

    def table(self, key: Key) -> Table:
        """A definition as it is written."""
        return self._order.packs[key.pack].tables_like(key.name.game, key.name.type)[key.name]

    def layers(self, key: Key) -> Layered | list[Diagnostic]:
        """A definition's merged keys, or why it has none."""
        lineage: list[Key] = []
        ancestor: Key | None = key
        while ancestor is not None and ancestor not in self._stacked:
            lineage.append(ancestor)
            try:
                ancestor = self._parent(lineage)
            except Faulty as error:
                self._stacked[key] = [self.table(lineage[-1]).place(replace(error.faults[0], at=("extends",)))]
                return self._stacked[key]
        for child in reversed(lineage):
            self._stacked[child] = self._stack(child, parent=ancestor)
            ancestor = child
        return self._stacked[key]

    def defaults(self, game: str, kind: str) -> Layered:
        """What a definition with no parent starts from. It is empty if the game's defaults are missing or broken."""
        key = self._defaults_key(game, kind)
        layered = self.layers(key) if key else None
        return layered if isinstance(layered, Layered) else Layered(game, {})

    def lineage(self, key: Key) -> list[Key]:
        """A definition and its ancestors, as far as they can be read, even if its chain of `extends` is broken."""
        lineage: list[Key] = []
        ancestor: Key | None = key
        while ancestor and ancestor.pack not in self._order.blocked and self.table(ancestor).data is not None:
            lineage.append(ancestor)
            try:
                ancestor = self._parent(lineage)
            except Faulty:
                break
        return lineage

    def fostered(self, orphans: Sequence[Key], base: Layered) -> Layered:
        """The keys that the first of a broken lineage would have, if the last had this parent."""
        for key in reversed(orphans):
            base = base.seen_from(key.pack).extended_by(self.table(key))
            for patch, table, pack in self.patches.by_target.get(key, ()):
                base, _ = base.try_patch(patch, table, pack)
        return base

    def stray_patch_faults(self, pack: str) -> list[Diagnostic]:
        """What is wrong with the values in a pack's patches whose target was not found."""
        found: list[Diagnostic] = []
        for name, stray in self.patches.strays:
            if stray.pack == pack and name.type != DEFAULTS:
                base = self.defaults(name.game, name.type).seen_from(pack)
                patched, _ = base.try_patch(stray.patch.model_copy(update={"change": {}}), stray.table, pack)
                patched = replace(patched, own=stray.table)
                validated = self._validator.validate(Key(pack, name), patched, parent_is_unknown=True)
                found += filter(stray.holds, validated.diagnostics)
        return found

    def _defaults_key(self, game: str, kind: str) -> Key | None:
        name = Name(game, DEFAULTS, kind)
        packs = self._order.packs
        return Key(game, name) if game in packs and name in packs[game].tables else None

    def _parent(self, lineage: list[Key]) -> Key | None:
        """What the last of a lineage starts from. Raises Faulty if its `extends` is wrong."""
        key = lineage[-1]
        game, kind, _ = key.name
        data = self.table(key).data
        if kind == DEFAULTS or data is None:
            return None
        if "extends" not in data:
            return self._defaults_key(game, kind)
        if not isinstance(data["extends"], str):
            raise Faulty(Fault('"extends" takes the name of one parent, in quotes'))
        parent = self._names.definition(key.pack, game, (kind,), data["extends"])
        if parent in lineage:
            circle = " → ".join(step.name.name for step in (*lineage[lineage.index(parent) :], parent))
            hint = "to extend a namesake in another pack, write pack:name" if parent == key else "break it here"
            raise Faulty(Fault(f"these extend each other in a cycle: {circle}", hint))
        if len(lineage) > LONGEST_LINEAGE:
            raise Faulty(_TOO_LONG)
        return parent

    def _stack(self, key: Key, parent: Key | None) -> Layered | list[Diagnostic]:
        table = self.table(key)
        base = Layered(key.pack, {}) if parent is None else self._stacked[parent]
        if problems := self._order.blocked.get(key.pack):
            return problems
        if table.data is None:
            return table.document.diagnostics
        if not isinstance(base, Layered):
            return base
        layered = base.seen_from(key.pack).extended_by(table)
        if "extends" in table.data:
            layered = replace(layered, depth=base.depth + 1)
        if layered.depth > LONGEST_LINEAGE:
            return [table.place(_TOO_LONG)]
        # Defaults are judged as the type that they are for.
        judged = Key(key.pack, key.name._replace(type=key.name.name)) if key.name.type == DEFAULTS else key
        if judged.name.type in types_of(self._games, key.name.game):
            for patch in self.patches.by_target.get(key, ()):
                layered = self._patched(judged, layered, patch)
        return layered

    def _patched(self, key: Key, layered: Layered, found: PackPatch) -> Layered:
        """A faulty patch is its own pack's fault. It is left out, and what it aimed at still plays."""
        # Content with no patch never pays for these imports.
        from engine.packs.patching import Vocabulary
        from schemas.shapes import shape_of

        model = self._validator.model_of(key)
        vocabulary = Vocabulary(shape_of(model), lambda *name: self._names.full_name(key.name.game, *name))
        patched, faults = layered.try_patch(found.patch, found.table, found.pack, vocabulary)
        before = self._validator.validate(key, layered)
        self.named_before_patches.update(before.uses)
        after = self._validator.validate(key, patched)
        diagnostics = [found.table.place(fault) for fault in faults] + _faults_brought_by(found, before, after)
        self.patches.faults[found.pack] += diagnostics
        if errors_in(diagnostics):
            return layered
        if _changes_rules(found, model, before.definition, after.definition):
            return replace(patched, rule_patchers=(*patched.rule_patchers, found.pack))
        return patched


def _faults_brought_by(found: PackPatch, before: Validated, after: Validated) -> list[Diagnostic]:
    brought = []
    for diagnostic in after.diagnostics:
        if found.holds(diagnostic):
            brought.append(diagnostic)
        elif found.patch.change and diagnostic not in before.diagnostics:
            # Changing one key of an item, such as its `do`, can put the item's other keys in the wrong.
            brought.append(found.table.place(Fault(diagnostic.message, diagnostic.hint, ("change",))))
    return brought


def _changes_rules(
    found: PackPatch, model: type[Definition], before: Definition | None, after: Definition | None
) -> bool:
    """Defaults may lack keys, and so not validate. Then a patch is judged by the keys that it touches."""
    if issubclass(model, CosmeticDefinition):
        return False
    if before is not None and after is not None:
        return rules_in(before) != rules_in(after)
    patch = found.patch
    touched = {*patch.set, *patch.change, *patch.append, *patch.remove}
    return not touched.isdisjoint(rule_fields(model))
