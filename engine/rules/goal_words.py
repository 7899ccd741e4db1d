"""A level's goals, in the words that players read before it starts."""

from engine.rules.world import Book

_THE_GAMES_OWN = "done"


def goal_words(book: Book, *, usual: str) -> tuple[str, ...]:
    """Those of its rules or, with none, the game's usual one."""
    written = (goal.written.text or goal.written.condition.text for goal in book.goals)
    return tuple(usual if words == _THE_GAMES_OWN else words for words in written) or (usual,)
