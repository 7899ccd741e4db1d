"""What the editor can ask of the game: a level's thumbnail, a moment of a run, a card, a theme, or a sound."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from PIL import Image

from engine.art.palette import INK
from engine.core.autoplay import autoplay
from engine.core.errors import UserError
from engine.core.jobs import Job
from engine.core.messages import Message
from engine.core.session import Session
from engine.packs.names import Key
from engine.packs.pack import Name
from engine.packs.samples import sample_level
from engine.playtest.recorded_run import RecordedRun
from engine.playtest.skills import skill_called, tester_of
from engine.playtest.trials import trial_run
from engine.shell.app import App
from engine.shell.platform.window import Window
from engine.shell.play.game_parts import parts_of
from engine.shell.play.play_screen import Play
from engine.shell.play_options import PlayOptions
from engine.shell.render.layout import HEIGHT, STAGE, WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.photographs import photograph_on
from engine.shell.widgets.guide_card import GuideCard
from schemas.base import Definition
from schemas.common import Guide, Music, Sound

D = TypeVar("D", bound=Definition)

_THUMBNAIL = Rect(left=0, top=0, width=206, height=116)
_POSING = PlayOptions(posing=True, follows_content=False)
_SAMPLE_TICKS = 240
"""A sample of a game with a clock is shown this far in, by when there is something on its field."""
_LONGEST_STEP = 0.05
_CARD_SETTLES = 1.0


class Studio:
    """Its arguments are JSON. A key is a pack, a game, a type and a name."""

    def __init__(self, app: App, window: Window) -> None:
        self._window = window
        self._app = app
        self._app.audio.volume = 1.0  # The designer has pressed Play, whatever the player's settings are.
        self._app.audio.music_volume = 1.0
        self._run: RecordedRun | None = None
        self._play: Play | None = None
        self._music: Music | None = None
        self._canvas = window.painter.canvas((WIDTH, HEIGHT))
        self.is_sounding = False

    def content(self, packs: list[str], unsaved: dict[str, str], touched: list[str]) -> Message:
        """Takes the editor's packs, with its unsaved texts."""
        library = self._app.library
        known = {str(pack.root) for pack in library.catalog.packs.values()}
        for root in packs:
            if root not in known and Path(root).exists():
                library.add(Path(root))
        library.unsaved = {path: text.encode() for path, text in unsaved.items()}
        library.refresh(touched)
        if not all(path.lower().endswith(".toml") for path in touched):
            self._window.painter.forget()
            self._app.audio.forget()
        return Message({})

    def thumbnail(self, level: str) -> Message:
        """A level as the campaign's map shows it."""
        chosen = self._app.catalog.level(level)
        sketch = parts_of(self._app.library.games[chosen.game]).view().sketch
        self._window.painter.make_room()
        whole = self._photograph((WIDTH, HEIGHT), lambda painter: sketch(painter, chosen, _THUMBNAIL))
        return _picture(whole.crop((0, 0, round(_THUMBNAIL.width), round(_THUMBNAIL.height))))

    def sample(self, key: list[str], size: list[int]) -> Message:
        """A level in play that uses a definition, such as a theme."""
        level = sample_level(self._app.catalog, _key_in(key))
        session = Session(self._app.library.games[level.game].rules(level), level.spec.seed or 0)
        session.run_to(_SAMPLE_TICKS if session.game.realtime else 0)
        self._window.painter.make_room()
        return _picture(self._photograph(size, Play(self._app, session, _POSING).draw))

    def guide(self, key: list[str], size: list[int]) -> Message:
        """A how-to-play card."""
        card = GuideCard(self._app.audio, self._app.controls, self._definition(key, Guide), dismiss=lambda: None)
        card.update(_CARD_SETTLES)
        self._window.painter.make_room()
        return _picture(self._photograph(size, card.draw))

    def sound(self, key: list[str] | None = None, file: str = "") -> Message:
        """Plays a sound, or starts some music. A file goes round like music. With neither, the music stops."""
        definition = None
        if key:
            definition = self._definition(key, Definition)
        elif file:
            definition = Music.model_construct(file=file)
        self._music = definition if isinstance(definition, Music) else None
        self.is_sounding = True
        if isinstance(definition, Sound):
            self._app.audio.play(definition)
        return Message({"heard": self._app.audio.plays_music})

    def let_music_play(self, seconds: float) -> None:
        """Lets time pass at the speakers."""
        self._app.audio.loop(self._music, seconds)

    def record(self, level: str, skill: str, deal: int, bot_seed: int, moves: list[str] | None) -> Message:
        """Plays a run to its end: these moves, or else a skill's trial, or else the run of `check --play`."""
        catalog = self._app.catalog
        chosen = catalog.level(level)
        entry = catalog.games[chosen.game]
        session = Session(entry.rules(chosen), deal)
        if moves is not None:
            session.play_all(moves)
        elif skill:
            traits = skill_called(catalog, entry, skill)
            Job(trial_run(tester_of(entry), session, traits, bot_seed=bot_seed)).finish()
        else:
            autoplay(session, entry.parts.bot(), until_proven=True)
        run = RecordedRun(entry, session)
        self._run = run
        self._play = None
        self._window.painter.make_room()
        ending = "The run stops here" if session.status == "playing" else session.outcome.headline
        return Message({"moments": run.moments, "trace": run.trace, "whole": run.is_trace_whole, "ending": ending})

    def moment(self, number: int, size: list[int]) -> Message:
        """The recorded run at one of its moments."""
        run = self._recorded()
        self._play = Play(self._app, run.session_at(number), replace(_POSING, script=run.rest_of))
        return _picture(self._photograph(size, self._play.draw), moment=number, is_over=number == len(run.moments) - 1)

    def play_on(self, seconds: float, size: list[int]) -> Message:
        """The same run a little later, with all its motion."""
        run = self._recorded()
        if (play := self._play) is None:
            return self.moment(0, size)
        while seconds > 0:
            play.playback.update(min(seconds, _LONGEST_STEP))
            seconds -= _LONGEST_STEP
        is_over = play.run.stopped and not play.view.busy
        return _picture(self._photograph(size, play.draw), moment=run.number_of(play.run.session), is_over=is_over)

    def opening(self, number: int) -> Message:
        """The moves that lead to a moment of the recorded run."""
        return Message({"moves": self._recorded().session_at(number).script()})

    def close(self) -> None:
        """Stops all sound."""
        self._app.audio.close()

    def _recorded(self) -> RecordedRun:
        if self._run is None:
            raise UserError("no run has been recorded")
        return self._run

    def _definition(self, key: list[str], model: type[D]) -> D:
        _, definition = self._app.catalog.resolve(_key_in(key))
        if not isinstance(definition, model):
            raise UserError("it has problems to mend first")
        return definition

    def _photograph(self, size: Sequence[int], draw: Callable[[Painter], object]) -> Image.Image:
        def draw_on_ink(painter: Painter) -> None:
            painter.fill(STAGE, INK)
            draw(painter)

        painter = self._window.painter
        width, height = size
        if self._canvas.size != (width, height):
            self._canvas = painter.canvas((width, height))
            painter.context.gc()
        return photograph_on(self._canvas, painter, draw_on_ink)


def _key_in(words: list[str]) -> Key:
    pack, *name = words
    return Key(pack, Name(*name))


def _picture(image: Image.Image, **fields: object) -> Message:
    return Message({"size": image.size, **fields}, image.tobytes())
