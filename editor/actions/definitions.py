"""Making, copying, renaming and deleting definitions, and the packs that they go into."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from editor.model import operations
from editor.model.campaign_edits import CAMPAIGN, Chapters, campaigns_of, campaigns_with, start_campaign
from editor.model.workspace import DETAILS
from editor.state.context import Context
from editor.state.questions import CANCEL, Answers, Button, ChoiceField, Field, Question, TextField
from engine.core.errors import UserError
from engine.core.words import as_a_sentence
from engine.packs.bundling import name_from, start_pack
from engine.packs.library import player_folder
from engine.packs.names import Key
from engine.packs.pack import title_from
from schemas.gameless import GAMELESS_TYPES, NO_GAME

_MOST_USERS_SHOWN = 12
_NO_CHAPTER = "none"


class _Kind(NamedTuple):
    """A type of definition that can be made."""

    game: str
    type: str
    label: str

    @property
    def id(self) -> str:
        return f"{self.game}.{self.type}"


class DefinitionActions:
    """What needs a pack of the designer's own asks for one first, if there is none."""

    def __init__(self, context: Context, set_clipboard: Callable[[str], object]) -> None:
        self._work = context.work
        self._selection = context.selection
        self._status = context.status
        self._ask = context.questions.ask
        self._set_clipboard = set_clipboard
        self._newest_pack = ""
        self._copied = ""

    def new_pack(self, then: Callable[[], object] | None = None) -> None:
        """Starts a pack in the player's folder, where the game finds it, and goes on to its first level."""

        def create(answers: Answers) -> None:
            title = answers["title"]
            if not name_from(title):
                raise UserError("a pack's title needs a letter or a digit")
            manifest = start_pack(player_folder() / name_from(title), title, self._work.catalog.packs)
            self._work.changed_outside([str(manifest.resolve())])
            self._newest_pack = manifest.parent.name
            if then is None:
                self._selection.choose(Key(self._newest_pack, DETAILS))
            (then or self.new_level)()

        question = Question(
            title="New pack",
            words=f"A pack holds your levels and rules. It goes in {player_folder()}",
            fields=[TextField("title", "Title", "My pack")],
            buttons=[Button("create", "Create", create), CANCEL],
        )
        self._ask(question)

    def new_level(self, chapter: int | None = None) -> None:
        """Adds a level that works, and offers it a place in a campaign. `chapter` is one of the chosen campaign's."""
        games = self._work.catalog.games
        self._new("New level", [_Kind(game, "level", entry.title) for game, entry in games.items()], chapter=chapter)

    def new_campaign(self) -> None:
        """Adds a campaign of the levels that a pack has so far."""
        packs = self.own_packs()
        if not packs:
            self.new_pack(then=self.new_campaign)
            return

        def create(answers: Answers) -> None:
            self._selection.choose(start_campaign(self._work, answers["pack"], answers["title"]))

        question = Question(
            title="New campaign",
            words="A campaign puts levels of any games in chapters, and shows in the launcher as a map.",
            fields=[TextField("title", "Title", self._work.catalog.packs[packs[0]].title), self._pack_field(packs)],
            buttons=[Button("create", "Create", create), CANCEL],
        )
        self._ask(question)

    def new_rule(self) -> None:
        """Adds any other definition, starting from a built-in one."""
        kinds = [
            _Kind(game, type_name, f"{entry.title}: {type_name}")
            for game, entry in self._work.catalog.games.items()
            for type_name in entry.types
            if type_name != "level"
        ]
        kinds += [_Kind(NO_GAME, kind, f"Any game: {kind}") for kind in GAMELESS_TYPES if kind != CAMPAIGN]
        self._new("New rule", kinds)

    def new_of_type(self, type_name: str) -> None:
        """Adds a definition of a type that games share, such as a counter."""
        games = self._work.catalog.games
        kinds = [_Kind(game, type_name, entry.title) for game, entry in games.items() if type_name in entry.types]
        self._new(f"New {type_name}", kinds)

    def duplicate(self) -> None:
        """Copies the chosen definition: beside itself, or from a built-in or read-only pack into the designer's own."""
        key = self._chosen_definition()
        if packs := self.own_packs():
            pack = key.pack if key.pack in packs else packs[0]
            self._selection.choose(operations.duplicate(self._work, key, pack))
        else:
            self.new_pack(then=self.duplicate)

    def offer_copy(self, reason: str) -> None:
        """Says that a pack is read-only, and offers the way round."""
        copy = Button("copy", "Copy", lambda _: self.duplicate())
        words = f"{as_a_sentence(reason)}. Copy this into a pack of your own?"
        self._ask(Question(title="Read-only", words=words, buttons=[copy, CANCEL]))

    def rename(self) -> None:
        """Renames the chosen definition, and every reference to it."""
        key = self._chosen_definition()

        def rename(answers: Answers) -> None:
            self._selection.choose(operations.rename(self._work, key, answers["name"]))

        title = self._work.values_of(key).get("title") or title_from(key.name.name)
        question = Question(
            title="Rename",
            words="Its title and its name change, and references follow.",
            fields=[TextField("name", "Name", str(title))],
            buttons=[Button("rename", "Rename", rename), CANCEL],
        )
        self._ask(question)

    def delete(self) -> None:
        """Deletes the chosen definition, after saying what uses it."""
        key = self._chosen_definition()
        holders = campaigns_with(self._work, key)
        mended = {operations.user_label(key.pack, chapters.subject.table) for chapters in holders}

        def delete(_: Answers) -> None:
            with self._work.step():
                for chapters in holders:
                    chapters.leave_out(key)
                operations.delete(self._work, key)
            self._selection.close_tab(key)

        question = Question(
            title=f"Delete the {key.name.type} {operations.title_of(self._work, key)}?",
            words=_what_breaks([user for user in operations.users_of(self._work, key) if user not in mended]),
            buttons=[Button("delete", "Delete", delete), CANCEL],
        )
        self._ask(question)

    def move(self, by: int) -> None:
        """Reorders the chosen level: in its campaign, if its pack has one that lists it."""
        key = self._selection.require_key()
        if holders := campaigns_with(self._work, key):
            holders[0].shift(key, by)
        elif key.name.type == "level":
            operations.move(self._work, key, by)

    def copy(self) -> None:
        """Puts the chosen definition on the clipboard, as TOML."""
        self._copied = operations.copied(self._work, self._chosen_definition())
        self._set_clipboard(self._copied)
        self._status.tell("Copied")

    def paste(self) -> None:
        """Adds the definition that was last copied here."""
        if self._copied:
            self._add_from(self._copied)
        else:
            self.paste_toml()

    def paste_toml(self) -> None:
        """Adds a definition from elsewhere.

        It goes through a box, as Dear PyGui aborts the process if asked for a clipboard that holds no text.
        """
        question = Question(
            title="Paste TOML",
            words="Paste a [GAME.TYPE.NAME] table into the box.",
            fields=[TextField("toml", "TOML", "\n", multiline=True)],
            buttons=[Button("add", "Add", lambda answers: self._add_from(answers["toml"])), CANCEL],
        )
        self._ask(question)

    def _add_from(self, text: str) -> None:
        if packs := self.own_packs():
            self._selection.choose(operations.paste(self._work, packs[0], text))
        else:
            self.new_pack(then=partial(self._add_from, text))

    def own_packs(self) -> list[str]:
        """The packs that new things may go into, likeliest first."""
        current = self._selection.key.pack if self._selection.key else ""
        packs = self._work.catalog.packs.values()
        own = [pack.id for pack in packs if self._work.writable(pack.id) and not pack.builtin]
        return sorted(own, key=lambda pack: (pack != current, pack != self._newest_pack))

    def _chosen_definition(self) -> Key:
        key = self._selection.require_key()
        if key.name == DETAILS:
            raise UserError("these are a pack's details, and no definition; change them in the inspector")
        return key

    def _pack_field(self, packs: list[str]) -> ChoiceField:
        return ChoiceField("pack", "Pack", {pack: self._work.catalog.packs[pack].title for pack in packs})

    def _new(self, title: str, kinds: list[_Kind], *, chapter: int | None = None) -> None:
        packs = self.own_packs()
        if not packs:
            self.new_pack(then=partial(self._new, title, kinds))
            return
        is_one_type = kinds[0].type == kinds[-1].type
        places = self._chapters_of(packs[0]) if is_one_type and kinds[0].type == "level" else {}

        def create(answers: Answers) -> None:
            [kind] = (kind for kind in kinds if kind.id == answers["kind"])
            with self._work.step():
                key = operations.add(self._work, answers["pack"], kind.game, kind.type, answers["title"])
                if place := self._chapters_of(packs[0]).get(answers.get("chapter", _NO_CHAPTER)):
                    chapters, number = place
                    chapters.put(key, chapters.end_of(number))
            self._selection.choose(key)

        lately = [key for key in (self._selection.key, *reversed(self._selection.tabs)) if key]
        game = next((key.name.game for key in lately if key.name.game), None)
        likeliest = next((kind.id for kind in kinds if kind.game == game), "")
        labels = {kind.id: kind.label for kind in kinds}
        fields: list[Field] = [
            TextField("title", "Title", title),
            ChoiceField("kind", "Game" if is_one_type else "Kind", labels, default=likeliest),
            self._pack_field(packs),
        ]
        if places:
            fields.append(self._chapter_field(places, chapter))
        self._ask(Question(title=title, fields=fields, buttons=[Button("create", "Create", create), CANCEL]))

    def _chapters_of(self, pack_id: str) -> dict[str, tuple[Chapters, int]]:
        return {
            f"{chapters.subject.key.ref} {number}": (chapters, number)
            for chapters in campaigns_of(self._work, pack_id)
            for number in range(len(chapters.tables))
        }

    def _chapter_field(self, places: dict[str, tuple[Chapters, int]], chapter: int | None) -> ChoiceField:
        """It starts at the chapter that was asked for, or that of the open level, or else at the last."""
        key = self._selection.key
        likeliest = list(places)[-1]
        for place, (chapters, number) in places.items():
            stop = chapters.stop_of(key) if key else None
            if (chapters.subject.key, number) == (key, chapter) or (stop and stop.chapter == number):
                likeliest = place
        labels = {place: chapters.title(number) for place, (chapters, number) in places.items()}
        return ChoiceField("chapter", "Chapter", {**labels, _NO_CHAPTER: "In no campaign"}, default=likeliest)


def _what_breaks(users: list[str]) -> str:
    if not users:
        return "Nothing will be broken by that. Undo brings it back."
    lines = ["These use it, and will be broken:", *users[:_MOST_USERS_SHOWN]]
    if len(users) > _MOST_USERS_SHOWN:
        lines.append(f"and {len(users) - _MOST_USERS_SHOWN} more")
    return "\n".join(lines)
