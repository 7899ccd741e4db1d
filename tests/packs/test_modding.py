import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from random import Random

import pytest

from engine.art.synth import synthesise
from engine.core.autoplay import prove
from engine.core.errors import UserError
from engine.core.replay import read_replay, sealed
from engine.packs.bundling import starter
from engine.packs.installing import install
from engine.packs.library import Library, builtin_folder, player_folder
from engine.packs.patch_damage import harm_done
from engine.registry import GAMES
from schemas.common import Tone
from tests import generated
from tests.content import SHIPPED, case, catalog_of, faults, start, underlined, write
from tests.desk import ROOT, Program
from tests.manual import PAGES, examples_in

EXAMPLES = [example for page in PAGES for example in examples_in(page)]


def all_are_won(catalog, pack):
    for listing in (listing for listing in catalog.listings if listing.pack == pack):
        level = catalog.level(listing.id)
        proven, story = prove(start(level, seed=level.spec.seed or 0), GAMES[level.game])
        assert proven, f"{listing.id}: {story}"


@pytest.mark.parametrize("text", EXAMPLES, ids=range(len(EXAMPLES)))
def test_every_example_in_the_docs_is_sound_and_can_be_won(text, tmp_path):
    library = Library(GAMES)
    files = {"pack.toml": text} if text.startswith("[pack]") else {"pack.toml": "[pack]", "example.toml": text}
    music = dict.fromkeys(re.findall(r'file = "(music/.*)"', text), synthesise([Tone(pitch=440, seconds=0.1)]))
    [pack] = library.add(write(tmp_path / "example", {**files, **music}))
    assert library.catalog.diagnostics([pack]) == []
    all_are_won(library.catalog, pack.id)


def test_the_example_pack_has_a_level_of_each_game():
    catalog = Library(GAMES, [ROOT / "examples"]).catalog
    assert catalog.diagnostics() == []
    assert {row.game for row in catalog.listings if row.pack == "curiosities"} == set(GAMES)
    all_are_won(catalog, "curiosities")


def test_the_generated_files_are_current():
    assert [path.name for path, text in generated.files().items() if path.read_text(encoding="utf-8") != text] == []


@pytest.mark.not_on_windows("tombi is not installed there")
def test_tombi_accepts_every_shipped_file_and_refuses_a_wrong_one(tmp_path):
    def lint(texts):
        folder = tmp_path / str(len(texts))
        write(folder, {f"{n}.toml": f"#:schema ./schema.json\n\n{text}" for n, text in enumerate(texts)})
        shutil.copy(ROOT / "schemas/json/tumblebox.json", folder / "schema.json")
        tombi = shutil.which("tombi", path=os.path.dirname(sys.executable))  # noqa: PTH120
        return subprocess.run(
            [tombi, "lint", "--offline", "."], cwd=folder, capture_output=True, text=True, check=False
        )

    done = lint(
        [
            path.read_text(encoding="utf-8")
            for folder in (builtin_folder(), ROOT / "examples")
            for path in folder.rglob("*.toml")
        ]
    )
    assert done.returncode == 0, done.stderr
    done = lint(['[brood.bird.x]\nreach = "far"\nrech = 1'])
    assert done.returncode == 1 and "rech" in done.stderr


def test_pack_new_zip_show_and_watch(tumblebox, tmp_path):
    folder = tmp_path / "Night Garden"
    tumblebox("pack", "new", folder)
    _directive, schema, *_ = (folder / "brood.toml").read_text().split()
    assert (folder / schema).is_file()
    assert "already there" in tumblebox("pack", "new", folder, status=1).stderr
    write(folder, {".brood.toml.swp": "?", "b.toml": '[brood.bird.jay]\nextends = "thief"\nreach = 2'})
    tumblebox("pack", "zip", folder, "-o", tmp_path / "out/any.zip")
    assert not any("swp" in name for name in zipfile.ZipFile(tmp_path / "out/any.zip").namelist())
    assert "5 levels: 0 errors" in tumblebox("check", "--play", tmp_path / "out/any.zip").stdout
    shown = tumblebox("show", "night-garden:jay", "--content", tmp_path / "out").stdout
    assert re.search(r"reach = 2  # .*b.toml:3", shown) and re.search(r"on_leave = .*birds.toml:\d", shown)
    watching = Program(["check", "--watch", folder], dict(os.environ))
    try:
        watching.expect("Watching")
        (folder / "b.toml").write_text("[brood.bird.jay]\nrech = 2")
        watching.expect('there is no key "rech"')
    finally:
        watching.stop()


def test_installing_keeps_an_older_copy_and_refuses_what_is_no_pack(tmp_path):
    write(tmp_path, {"owls/a.toml": "[brood.bird.owl]", "notes.txt": "?", "empty/x.png": "?"})
    for _ in range(2):
        install(tmp_path / "owls", player_folder(), GAMES)
    assert sorted(path.name for path in player_folder().iterdir()) == ["owls.zip", "owls.zip.old-1"]
    assert len(Library(GAMES).catalog.packs["owls"].tables) == 1
    for name in ("notes.txt", "empty"):
        with pytest.raises(UserError):
            install(tmp_path / name, player_folder(), GAMES)


def test_scores_under_a_patch_are_kept_apart():
    catalog = catalog_of('[[patch]]\ntarget = "paddletail.resource.bananas"\nset = { value = 5 }')
    assert catalog.score_key("paddletail:first-fruits") == "paddletail:first-fruits+mod"
    assert catalog.score_key("linx:first-steps") == "linx:first-steps"


@pytest.mark.parametrize(("manifest", "words"), [('conflicts = ["b"]', "conflicts with"), ('after = ["b"]', "cycle")])
def test_packs_that_do_not_get_along(tmp_path, manifest, words):
    write(tmp_path, {"a.toml": f"[pack]\n{manifest}", "b.toml": '[pack]\nrequires = ["a"]'})
    in_a, in_b = Library(GAMES, [tmp_path]).catalog.diagnostics()
    assert words in in_a.message
    assert "broken" in in_b.message


def test_bombs_are_refused_by_name(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("a.toml", "w") as file,
    ):
        for _ in range(257):
            file.write(b" " * 2**20)
    with zipfile.ZipFile(tmp_path / "many.zip", "w") as archive:
        for number in range(10_001):
            archive.writestr(f"{number}.toml", "")
    big, many = Library(GAMES, [tmp_path]).catalog.diagnostics()
    assert "256 MB" in big.message and "10,000 files" in many.message


def test_a_title_cannot_steer_the_terminal(tumblebox, tmp_path):
    write(tmp_path, {"a.toml": case("brood", title="\x1b[2J[bold]x", **starter("brood"))})
    for command in (["list"], ["show", "a:case"]):
        printed = tumblebox(*command, "--content", tmp_path).stdout
        assert "\x1b" not in printed and "[bold]x" in printed


def test_effects_that_feed_each_other_end():
    extra = '[brood.egg.hydra]\non_brood = [{ do = "lay", egg = "hydra" }]\non_hatch = [{ do = "lay", egg = "hydra" }]'
    keys = {"grid": "..", "birds": [{"kind": "plain", "at": [0, 0]}], "eggs": [{"kind": "hydra", "at": [0, 0]}]}
    session = start(case("brood", extra, hatch=10_000, allow_wait=True, **keys))
    while session.status == "playing" and len(session.log) < 60:
        session.play("wait")
    assert max(len(stack) for _, stack in session.state.position.nests) <= 256


def test_sloppy_grids_and_names_give_the_same_level():
    tidy = '[brood.level.case]\ngrid = """\n..\n.#\n"""\nbirds = [{ kind = "big", at = [0, 0], facing = "south" }]\n'
    sloppy = '[Brood.Level.Case]\ngrid = """\n\n    ..  \n\t.#\n\n  """\n'
    sloppy += 'birds = [{ kind = " Big", at = [0.0, 0], facing = "SOUTH " }]\n'
    eggs = 'eggs = [{ kind = "simple", at = [1, 0] }]'
    assert catalog_of(sloppy + eggs).level("mod:case") == catalog_of(tidy + eggs).level("mod:case")


SPLINTERS = [
    *" \t\n.#+-|SOabz,:0é\x00",
    "up",
    "rock",
    "rotten",
    "-1",
    "1e9",
    "nan",
    "99999999999999999999",
    "north",
    "\n\n",
    "linx:",
]
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 150))
"""Raise it to fuzz for longer."""


def mangled(text, random):
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(text) + 1)
        text = text[:at] + random.choice(["", *SPLINTERS]) + text[at + random.choice([0, 1, 1, 4]) :]
    return text


@pytest.mark.parametrize(
    ("game", "key", "text", "wrap"),
    [
        ("brood", "grid", "....\n.#..\n....", str),
        ("monsters", "board", "abcd\ndefa\nghib", str),
        ("monsters", "full_board", "abcde\ndefab\nghibc\nabcde", str),
        ("falldown", "mazes", "+-+-+\n|S  |\n+-+ +\n|O  |\n+-+-+", lambda text: [text, text]),
        ("paddletail", "tiles", "rock limes rotten up", lambda text: [[text, "tree gems", "hole"]] * 3),
        ("linx", "ammo", "red blue green", str),
    ],
)
def test_any_drawing_gives_a_level_or_a_diagnostic(game, key, text, wrap):
    random = Random(0)
    for _ in range(ROUNDS):
        source = case(game, **{**starter(game), key: wrap(mangled(text, random))})
        if errors := [fault for fault in faults(source) if fault.severity == "error"]:
            assert all(fault.line > 1 for fault in errors)
        else:
            assert start(source).report()["digest"]


@pytest.mark.parametrize("game", GAMES)
def test_any_move_or_replay_gives_a_result_or_a_message(game, tmp_path):
    random = Random(0)
    [stored] = (ROOT / "tests/stored/format-1/saves" / game).iterdir()
    saved = read_replay(stored, GAMES)
    session = saved.resume()
    text = stored.read_text()
    refused = 0
    values = list(re.finditer(r'(?<=[:,\[])(-?[\d.]+|"[^"]*"|null|true|false)(?=[,\]}])', text))
    for _ in range(ROUNDS):
        value = random.choice(values)
        other = json.dumps(random.choice([0, -1, 10**30, 0.5, "", "x", None, [], {}, True, 64]))
        damaged = json.loads(text[: value.start()] + other + text[value.end() :])
        (tmp_path / "run").write_text(json.dumps(sealed(damaged)))
        move = mangled(random.choice(saved.moves), random)
        may_wait_long = "wait" in move and len(move) >= 8
        try:
            if not may_wait_long:
                session.play(move)
        except UserError:
            refused += 1
        try:
            replay = read_replay(tmp_path / "run", GAMES)
            replay.session().play_all(replay.moves)
        except UserError:
            refused += 1
    assert refused


@pytest.mark.parametrize("target", ["brood.bird.plain", "brood.defaults.bird"])
def test_a_faulty_patch_is_left_out_and_what_it_aimed_at_still_plays(target):
    catalog = catalog_of(f'[[patch]]\ntarget = "{target}"\nset = {{ titel = "x" }}')
    [fault] = catalog.diagnostics([catalog.packs["mod"]])
    assert fault.line == 3 and catalog.level("brood:first-egg") == SHIPPED.level("brood:first-egg")


def test_an_unknown_key_hides_no_other_fault():
    keys = {**starter("brood"), "titel": "x", "birds": [{"kind": "plain", "at": [9, 9]}]}
    assert [fault.message.split()[-1] for fault in faults(case("brood", **keys))] == ["board", "here"]


def test_a_zip_keeps_its_packs_id_whatever_it_is_called(tumblebox, tmp_path):
    for name, manifest in (("owls", {"pack.toml": "[pack]"}), ("larks", {})):
        folder = write(tmp_path / name, {"a.toml": "[brood.bird.x]", **manifest})
        for _ in range(2):
            tumblebox("pack", "zip", folder, "-o", folder / "other.zip")
        assert Library(GAMES, [folder / "other.zip"]).catalog.packs[name].tables


def test_a_patch_that_breaks_other_packs_levels_is_blamed(tmp_path, tumblebox):
    harmless = '[[patch]]\ntarget = "brood.bird.plain"\nset = { title = "Bird" }\n'
    write(tmp_path, {"a.toml": harmless + '[[patch]]\ntarget = "brood.egg.simple"\nset = { hatches = false }'})
    [fault] = json.loads(tumblebox("check", tmp_path / "a.toml", "--format", "json", status=1).stdout)["diagnostics"]
    assert fault["line"] == 5 and "this patch breaks" in fault["message"]


def test_check_plays_the_levels_that_a_patch_changes(tmp_path, tumblebox):
    wall = '[[patch]]\ntarget = "brood.level.first-egg"\nset = { grid = ".#." }\n'
    small_bird = '[[patch]]\ntarget = "brood.level.first-egg"\nset = { birds = [{ kind = "small", at = [0, 0] }] }'
    write(tmp_path, {"a.toml": wall + small_bird})
    tumblebox("check", tmp_path / "a.toml")
    assert "brood:first-egg was not won" in tumblebox("check", "--play", tmp_path / "a.toml", status=1).stderr


def test_an_output_never_destroys_a_source_file(tmp_path, tumblebox):
    file = write(tmp_path, {"mine.toml": "# mine"}) / "mine.toml"
    for _ in range(2):
        tumblebox("generate", "brood", "-o", file, "--length", 2)
    assert {path.name: path.read_text() for path in tmp_path.glob("*.old-*")} == {"mine.toml.old-1": "# mine"}


def test_a_patch_cannot_remove_what_was_never_there():
    patch = '[[patch]]\ntarget = "linx.defaults.level"\nremove = {{ colours = ["{}"] }}\n'
    assert faults(patch.format("red") * 2) == []
    [fault] = faults(patch.format("rde"))
    assert (underlined(fault), fault.hint) == ('"rde"', 'did you mean "red"?')


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[brood.bird.x]\ntint = #ff0000", 'text needs quotes: "#ff0000"'),
        ("[level.x]", "[GAME.level.NAME]"),
        ('[brood.egg.x]\non_hatch = [{ do = "take-eggs" }]', 'for "on_hatch"'),
        (case("linx", paths=[{"points": [[2000, 2000], [5000, 5000]], "balls": 9}]), "on the field"),
        (case("linx", shooter=[640, 100], paths=[{"points": [[0, 100], [1280, 100]], "balls": 9}]), "stands on a path"),
    ],
)
def test_common_slips_are_named(text, words):
    [fault] = faults(text)
    assert words in f"{fault.message} {fault.hint}"


def test_a_lone_file_is_told_why_it_cannot_see_the_picture_beside_it(tmp_path, tumblebox):
    write(tmp_path, {"a.toml": '[brood.bird.x]\nart = "x.svg"', "x.svg": "<svg/>"})
    assert "put a pack.toml beside them" in tumblebox("check", tmp_path / "a.toml", status=1).stderr


def test_two_patches_that_each_break_a_level_are_both_blamed(tmp_path):
    patch = '[[patch]]\ntarget = "brood.level.first-egg"\nset = { grid = "." }'
    catalog = Library(GAMES, [write(tmp_path, {"a.toml": patch, "b.toml": patch})]).catalog
    assert [fault.file[-6:] for fault in harm_done(catalog, catalog.packs.values())] == ["a.toml", "b.toml"]
