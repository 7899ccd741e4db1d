"""What the forms of the rule language offer and write, with no window."""

from random import Random

import pytest

from editor.model import rule_menus
from editor.model.expression_help import Offer, completed, cursor_after
from editor.model.rule_edits import RuleEdits, usual_area
from tests.editor.toy_packs import ToyPacks

PACK = """[toy.counter.fuel]
own = true
[toy.stone.x]
on_tap = [{ do = "move", target = "row" }, { do = "later", moves = 1, effects = [{ do = "win" }] }]
on_signal = [{ do = "win" }]
[toy.stone.heir]
extends = "x"
[toy.mechanic.m]
on_start = [{ do = "add", counter = "fuel", target = { kind = "a" } }]
"""


@pytest.fixture
def packs(tmp_path):
    return ToyPacks(tmp_path, PACK)


def offered(guide, typed=""):
    return [offer.text for offer in guide.offers(typed)]


@pytest.mark.parametrize(
    ("name", "trigger"), [("stone.x", "on_tap"), ("stone.x", "on_move"), ("mechanic.m", "on_start")]
)
def test_every_effect_starts_valid(packs, name, trigger):
    entries = rule_menus.effect_entries(packs.slot(name, trigger, 0))
    for entry in entries:
        RuleEdits(packs.subject(name)).add_effect((trigger,), entry.id)
    assert len(entries) == 18
    assert all(entry.help for entry in entries)
    assert packs.errors() == []


def test_every_rule_of_a_definition_starts_valid(packs):
    for name in rule_menus.rule_keys(packs.slot("mechanic.m").table({})):
        RuleEdits(packs.subject("mechanic.m")).add_key((), name)
    mechanic = packs.data("mechanic.m")
    assert (mechanic["goals"], mechanic["timers"]) == ([{"if": "true"}], [{"effects": [], "every": 1}])
    assert packs.errors() == []


def test_a_selector_is_written_short_whenever_it_can_be(packs):
    edits = RuleEdits(packs.subject("stone.x"))
    path = ("on_tap", 0, "target")
    edits.put((*path, "area"), "column")
    assert packs.text() == PACK.replace('"row"', '"column"')
    edits.add_key(path, "kind")
    assert packs.data("stone.x")["on_tap"][0]["target"] == {"area": "column", "kind": "x"}
    edits.put((*path, "kind"), None)
    assert packs.text() == PACK.replace('"row"', '"column"')


def test_a_selector_with_no_area_says_where_it_looks():
    selectors = ("row", {"kind": "a"}, {"from": "all"}, {"within": 2})
    assert [usual_area(selector) for selector in selectors] == ["self", "all", "self", "as below"]


def test_effects_that_outgrow_their_line_get_one_each(packs):
    RuleEdits(packs.subject("stone.x")).add_effect(("on_tap",), "burst")
    assert '  { do = "move", target = "row" },\n' in packs.text()
    assert '  { do = "burst" },\n]\n' in packs.text()


def test_a_key_takes_the_place_of_one_that_it_excludes(packs):
    edits = RuleEdits(packs.subject("stone.heir"))
    for name in ("push", "direction", "toward"):
        edits.add_key(("on_tap", 0), name)
    assert packs.data("stone.heir")["on_tap"][0] == {"do": "move", "target": "row", "push": True, "toward": "beside"}


def test_effects_are_reordered_and_removed(packs):
    edits = RuleEdits(packs.subject("stone.x"))
    edits.move(("on_tap",), 0, by=1)
    edits.move(("on_tap",), 0, by=-1)
    assert [effect["do"] for effect in packs.data("stone.x")["on_tap"]] == ["later", "move"]
    edits.put(("on_tap", 0), None)
    assert packs.data("stone.x")["on_tap"] == [{"do": "move", "target": "row"}]


def test_menus_keep_rules_apart_from_looks_and_a_trigger_tells_its_facts(packs):
    headings = {entry.id: entry.heading for entry in rule_menus.effect_entries(packs.slot("stone.x", "on_tap", 0))}
    assert [name for name, heading in headings.items() if heading.startswith("Looks")] == ["say", "sound", "burst"]
    words = rule_menus.help_for(packs.slot("stone.x", "on_signal"))
    assert all(part in words for part in ("the piece that got it", "the piece that sent it", "value: "))


@pytest.mark.parametrize(
    ("place", "known", "unknown"),
    [
        (("stone.x", "on_tap", 0, "if"), "fuel my_fuel direction row moves count(", "other_kind value"),
        (("stone.x", "on_signal", 0, "if"), "value other_kind other_fuel", "direction"),
        (("stone.x", "on_tap", 1, "effects", 0, "if"), "kind", "direction"),
        (("mechanic.m", "on_start", 0, "if"), "fuel pace", "kind my_fuel"),
        (("mechanic.m", "on_start", 0, "amount"), "kind", "other_kind"),
        (("mechanic.m", "on_start", 0, "target", "first"), "fuel", "row"),
        (("mechanic.m", "on_start", 0, "target", "where"), "row", "value"),
    ],
)
def test_the_names_on_offer_are_those_that_check_takes_there(packs, place, known, unknown):
    guide = packs.guide(*place)
    assert set(known.split()) <= set(offered(guide))
    assert not set(unknown.split()) & set(offered(guide))
    name, *path = place
    for word in (*known.replace("count(", "").split(), *unknown.split()):
        text = f"{word} == {word}" if path[-1] in ("if", "where") else f"1 if {word} == {word} else 0"
        packs.work.put(packs.key(name), tuple(path), text)
        assert [fault.message for fault in guide.faults(text)] == packs.errors()
        assert bool(packs.errors()) == (word in unknown.split())


def test_what_is_offered_follows_what_has_been_typed(packs):
    guide = packs.guide("stone.x", "on_tap", 0, "if")
    assert offered(guide, "1 + FU") == ["fuel", "my_fuel"]
    assert offered(guide, "direction == '") == ["'north'", "'east'", "'south'", "'west'", "'none'"]
    assert offered(guide, "kind in ('a', 'he") == ["'heir'"]
    assert offered(guide, "count(fl")[0] == "'floor'"
    assert offered(guide, "fuel > 1") == []


@pytest.mark.parametrize(
    ("typed", "offer", "result"),
    [
        ("1 + fu|", "fuel", "1 + fuel|"),
        ("mo|vs > 1", "moves", "moves| > 1"),
        ('count("h|', "'heir'", "count('heir')|"),
        ("count('h|x') > 1", "'heir'", "count('heir'|) > 1"),
    ],
)
def test_completing_replaces_the_name_at_the_cursor(typed, offer, result):
    assert "|".join(completed(typed.replace("|", ""), typed.index("|"), Offer(offer, ""))) == result


def test_the_cursor_is_where_the_edit_ended():
    assert [cursor_after("a > 1", new) for new in ("ab > 1", "a > 12", " > 1")] == [2, 6, 0]


def test_a_fault_has_its_characters_and_its_hint_and_a_number_needs_no_quotes(packs):
    guide = packs.guide("mechanic.m", "on_start", 0, "amount")
    [fault] = guide.typed_faults("  2 * feul")
    assert (fault.span, fault.hint) == ((6, 10), 'did you mean "fuel"?')
    assert [guide.value_of(text) for text in (" -2", "2,5", "2 * fuel ")] == [-2, 2.5, "2 * fuel"]
    assert "from" in guide.typed_faults("2000000000")[0].message


def test_nothing_that_is_typed_breaks_the_help(packs):
    guide = packs.guide("stone.x", "on_tap", 0, "steps")
    random = Random(1)
    parts = [*"'\"()[],.=-1 é²İ\\", "count", "kind", " in ", "==", "my_", "fuel"]
    for _ in range(300):
        text = "".join(random.choices(parts, k=random.randint(1, 6)))
        assert all(fault.message for fault in guide.typed_faults(text))
        for offer in guide.offers(text)[:1]:
            assert offer.text in completed(text, len(text), offer).before
