"""Which games have a solver or a generator, for errors and for help. Finding out imports them, so it is left late."""

from typing import TYPE_CHECKING, Any

from typer.core import TyperCommand

if TYPE_CHECKING:
    from engine.core.game import GameEntry


def games_with_a_solver() -> list["GameEntry"]:
    """In the launcher's order."""
    from engine.registry import GAMES

    return [entry for entry in GAMES.values() if entry.parts.solver() is not None]


def games_with_a_generator() -> list["GameEntry"]:
    """In the launcher's order."""
    from engine.registry import GAMES

    return [entry for entry in GAMES.values() if entry.parts.generator() is not None]


def only_these_have(names: list[str], part: str) -> str:
    """`only A and B have a solver`."""
    from schemas.faults import listed

    if not names:
        return f"no game has a {part}"
    verb = "has" if len(names) == 1 else "have"
    return f"only {listed(names, last='and')} {verb} a {part}"


class SolverHelp(TyperCommand):
    """A command whose help ends with the games that have a solver."""

    def get_help(self, ctx: Any) -> str:
        self.epilog = f"Games with a solver: {', '.join(entry.title for entry in games_with_a_solver())}."
        return super().get_help(ctx)


class GeneratorHelp(TyperCommand):
    """A command whose help ends with the games that have a generator."""

    def get_help(self, ctx: Any) -> str:
        self.epilog = f"Games with a generator: {', '.join(entry.name for entry in games_with_a_generator())}."
        return super().get_help(ctx)
