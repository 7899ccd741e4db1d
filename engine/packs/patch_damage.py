"""What a pack's patches do to the levels of other packs."""

from collections.abc import Iterable, Iterator

from engine.packs.catalog import Catalog
from engine.packs.diagnostics import Diagnostic
from engine.packs.pack import Pack
from schemas.faults import Fault, counted


def patched_levels(catalog: Catalog, pack: Pack) -> list[str]:
    """The levels of other packs that its patches change."""
    listings = catalog.listings if pack.patches else ()
    return [row.id for row in listings if row.pack != pack.id and pack.id in catalog.patchers(row.id)]


def harm_done(catalog: Catalog, packs: Iterable[Pack]) -> Iterator[Diagnostic]:
    """For each pack whose patches break levels, by themselves or with others, an error at the patch."""
    for pack in packs:
        if not (broken := [ref for ref in patched_levels(catalog, pack) if catalog.problem(ref)]):
            continue
        others = {other.id: other.patches for other in catalog.packs.values() if other.id != pack.id}
        without, alone, bare = (catalog.with_patches(kept) for kept in (others, {pack.id: pack.patches}, {}))
        if broken := [
            ref for ref in broken if not without.problem(ref) or (alone.problem(ref) and not bare.problem(ref))
        ]:
            guilty = (patch for patch in pack.patches if catalog.with_patches({pack.id: [patch]}).problem(broken[0]))
            problem = catalog.problem(broken[0])
            assert problem is not None
            message = f"this patch breaks {counted(len(broken), 'level')}; in {broken[0]}, {problem.message}"
            hint = "to leave other packs alone, make a definition of your own that extends it"
            yield next(guilty, pack.patches[0])[1].place(Fault(message, hint, ("target",)))
