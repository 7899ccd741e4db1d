"""How the editor words a problem."""

from engine.packs.diagnostics import Diagnostic


def words_of(problem: Diagnostic) -> str:
    """Its message and hint. A file's line says which chapter is meant, and the editor shows no lines."""
    words = str(problem.to_json()["message"])
    match problem.path:
        case [_, _, "chapters", int() as place, *_]:
            return f"Chapter {place + 1}: {words}"
    return words
