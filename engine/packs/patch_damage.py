"""What a pack's patches do to the levels of other packs."""

from collections.abc import Iterable, Iterator

from engine.packs.catalog import Catalog
from engine.packs.diagnostics import Diagnostic
from engine.packs.pack import Pack, Table
from schemas.faults import Fault, counted


def patched_levels(catalog: Catalog, pack: Pack) -> list[str]:
    """The levels of other packs that its patches change."""
    if not pack.patches:
        return []
    others = [listing.id for listing in catalog.listings if listing.pack != pack.id]
    return [ref for ref in others if pack.id in catalog.patchers(ref)]


def harm_done(catalog: Catalog, packs: Iterable[Pack]) -> Iterator[Diagnostic]:
    """For each pack whose patches break levels, by themselves or with others, an error at the patch."""
    for pack in packs:
        if broken := _levels_broken_by(catalog, pack):
            example = broken[0]
            problem = catalog.problem(example)
            assert problem is not None
            message = f"this patch breaks {counted(len(broken), 'level')}; in {example}, {problem.message}"
            hint = "to leave other packs alone, make a definition of your own that extends it"
            yield _guilty_patch(catalog, pack, example).place(Fault(message, hint, ("target",)))


def _levels_broken_by(catalog: Catalog, pack: Pack) -> list[str]:
    broken = [ref for ref in patched_levels(catalog, pack) if catalog.problem(ref)]
    if not broken:
        return []
    others = {other.id: other.patches for other in catalog.packs.values() if other.id != pack.id}
    without_it = catalog.with_patches(others)
    with_only_it = catalog.with_patches({pack.id: pack.patches})
    unpatched = catalog.with_patches({})

    def is_to_blame(ref: str) -> bool:
        if without_it.problem(ref) is None:
            return True
        return with_only_it.problem(ref) is not None and unpatched.problem(ref) is None

    return [ref for ref in broken if is_to_blame(ref)]


def _guilty_patch(catalog: Catalog, pack: Pack, ref: str) -> Table:
    """The first patch that breaks a level by itself, or else the pack's first."""
    for patch, table in pack.patches:
        if catalog.with_patches({pack.id: [(patch, table)]}).problem(ref):
            return table
    _, first_table = pack.patches[0]
    return first_table
