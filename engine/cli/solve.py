"""`tumblebox solve`."""

from engine.cli.games_with_parts import games_with_a_solver, only_these_have
from engine.cli.options import Content, LevelName, Timeout, open_library, print_json
from engine.core.errors import UserError


def command(level: LevelName, *, timeout: Timeout = 60, content: Content = None) -> None:
    """Find a shortest win of a level, or prove that there is none."""
    from engine.core.jobs import Job
    from engine.core.parts import Solution

    library = open_library(content)
    ref = library.find_level(level)
    found = library.catalog.level(ref)
    entry = library.games[found.game]
    solver = entry.parts.solver()
    if solver is None:
        others = only_these_have([other.title for other in games_with_a_solver()], "solver")
        raise UserError(f"{others}, and {ref} is a level of {found.game}; try sim --bot")
    job = Job(solver.search(entry.rules(found)))
    solution = job.result if job.run_for(timeout) else Solution("timeout")
    print_json({"verdict": solution.verdict, "moves": solution.moves})
