"""How the editor words a problem."""

from engine.packs.diagnostics import Diagnostic


def as_a_sentence(words: str) -> str:
    """With a capital first letter. Unlike with `capitalize`, the names within it keep theirs."""
    return words[:1].upper() + words[1:]


def words_of(problem: Diagnostic) -> str:
    """Its message and hint. A file's line says which chapter is meant, and the editor shows no lines."""
    words = str(problem.to_json()["message"])
    match problem.path:
        case [_, _, "chapters", int() as place, *_]:
            return f"Chapter {place + 1}: {words}"
    return words
