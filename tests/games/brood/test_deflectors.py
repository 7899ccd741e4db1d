"""The way round a corner that docs/rules/brood.md gives."""

from tests.content import case, start, state

DEFLECTOR = """
[brood.cell.deflector]
bars_flight = true
on_enter = [{ do = "move", target = "other", direction = "cell_facing", steps = 9 }, { do = "turn" }]
"""


def test_a_bird_must_stop_at_a_deflector_which_sends_it_on_and_turns():
    text = case(
        "brood",
        DEFLECTOR,
        legend={"d": {"kind": "deflector", "facing": "south"}},
        grid=".d.\n...\n...",
        birds=[{"kind": "plain", "at": [0, 0]}],
        eggs=[{"kind": "simple", "at": [2, 2]}],
    )
    assert "fly 0 east 2" not in state(start(text))["legal"]
    after = state(start(text, "fly 0 east 1"))
    assert (after["birds"][0]["at"], after["cells"][0]["facing"]) == ([2, 1], "west")
