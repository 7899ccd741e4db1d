"""`tumblebox solve`."""

from engine.cli.options import Content, LevelName, Timeout, open_library, print_json
from engine.core.errors import UserError


def command(level: LevelName, timeout: Timeout = 60, content: Content = None) -> None:
    """Find a shortest win of a Brood level, or prove that there is none."""
    from engine.games.brood.rules.board import Board
    from engine.games.brood.rules.solver import solve

    library = open_library(content)
    ref = library.find_level(level)
    found = library.catalog.level(ref)
    if found.game != "brood":
        raise UserError(f"only Brood has a solver, and {ref} is a level of {found.game}; try sim --bot")
    solution = solve(Board(found), timeout)
    print_json({"verdict": solution.verdict, "moves": solution.moves})
