"""All the panels, kept up to date with the workspace and with what is chosen."""

import dearpygui.dearpygui as dpg

from editor.canvases.by_type import has_board
from editor.model.campaign_edits import CAMPAIGN
from editor.model.subject import Subject
from editor.panels.canvas_mouse import MOUSE_BUTTONS
from editor.panels.curve_panel import CurvePanel
from editor.panels.inspector import Inspector
from editor.panels.main_window import MainWindow, Sizes
from editor.panels.pages import Pages
from editor.panels.problem_list import ProblemList
from editor.panels.tabs import build_tabs
from editor.panels.trace_panel import TracePanel
from editor.panels.tree import Tree
from editor.panels.verdict_panel import VerdictPanel
from editor.scale import px
from editor.state.commands import Commands
from editor.state.context import Context
from editor.state.judge_of_chosen import JudgeOfChosen
from editor.state.listening import Listening
from editor.state.problems import Problems, check_level_in_steps, find_all_problems, find_problems
from editor.state.selection import Page
from editor.widgets.form_aids import FormAids
from editor.widgets.forms import Form
from editor.widgets.keys import any_box_is_typed_in, escape_pressed
from editor.widgets.late_pictures import LatePictures
from editor.widgets.popups import close_popup
from engine.core.jobs import Job, Work
from engine.packs.diagnostics import errors_in
from engine.packs.names import Key

TITLE = "Tumblebox editor"

_FRAME_SHARE = 0.004
"""After this many seconds, the next panel waits for the next frame."""
_VERDICT_PERCENT = 56
"""Its share of the width, beside its problems or a trace."""
_WIDE_VERDICT_PERCENT = 76
"""The same, beside problems that are all other definitions'."""


class Workbench:
    """Packs on the left, the canvas in the middle, the inspector on the right, the verdict and problems below."""

    def __init__(self, context: Context, commands: Commands, judge: JudgeOfChosen, late: LatePictures) -> None:
        self._context = context
        self._work = context.work
        self._selection = context.selection
        self._judge = judge
        listening = Listening(context)
        aids = FormAids(
            late=late, import_file=commands.import_file, listen_to=listening.listen_to, suggestion=judge.suggestion
        )
        self.window = MainWindow(commands, Sizes(*map(px, context.place.data.panels)))
        with dpg.group(parent=self.window.left):
            self._tree = Tree(context, commands)
        with dpg.group(parent=self.window.below, horizontal=True):
            self._verdict_panel = VerdictPanel(context)
            self._curve_panel = CurvePanel(context)
            self._trace_panel = TracePanel()
            self._problem_list = ProblemList(self._selection.lead_to)
        with dpg.group(parent=self.window.middle):
            self.pages = Pages(context, commands, aids, self._trace_panel)
        self._inspector = Inspector(self.window.right, aids, commands.items["duplicate"].run)
        self._inspector_forms: list[Form] = []
        self._built_for: object = None
        self._checked_version: int | None = None
        self._visited_key: Key | None = None
        self._visits = 0
        self._was_held = False
        self._building: Job[None, None] | None = None
        self._problems = Problems([], [])

    @property
    def is_building(self) -> bool:
        """Whether some panel has yet to show the last change."""
        return self._building is not None or self._built_for != self._all_that_is_shown()

    @property
    def typing(self) -> bool:
        """Whether the keys belong to a box."""
        return self._typing_an_edit or any_box_is_typed_in()

    @property
    def _forms(self) -> list[Form]:
        return [*self.pages.forms, *self._inspector_forms]

    @property
    def _typing_an_edit(self) -> bool:
        text_page = self.pages.text_page
        if text_page and text_page.typing and not text_page.is_outdated:
            return True
        return any(form.widgets.typing for form in self._forms)

    def take_finished_edits(self) -> None:
        """Takes what was typed in a box that has been left."""
        if escape_pressed():
            close_popup()
            self.window.close_menus()
        for form in self._forms:
            form.poll()
        if self.pages.text_page:
            self.pages.text_page.poll()

    def finish_typing(self) -> None:
        """Takes what has been typed so far, in any box. A menu is closed, as its form may be about to change."""
        close_popup()
        for form in self._forms:
            form.widgets.finish_typing()
        self.commit_text_page()

    def commit_text_page(self) -> None:
        """Takes what has been typed so far on the Text page."""
        if self.pages.text_page:
            self.pages.text_page.commit()

    def drop_drafts(self) -> None:
        """Has the panels built again from the workspace, after an edit that failed or was refused."""
        self.pages.canvas_panel.clear()
        self._built_for = None

    def follow_mouse(self) -> None:
        """Hands the mouse to the panels that have more use for it than their widgets do."""
        self.window.follow_edges()
        for panel in (self.pages, self._tree, self._verdict_panel, self._curve_panel):
            panel.follow_mouse()

    def keep_up(self) -> bool:
        """Brings the panels up to date, over as many frames as that needs, and says whether it has changed any."""
        # Widgets that are built again under a held button, or an open list, never hear of the click.
        is_held = any(map(dpg.is_mouse_button_down, MOUSE_BUTTONS)) or self.pages.canvas_panel.mouse.gesture
        was_held = self._was_held
        self._was_held = bool(is_held)
        if is_held or any(form.widgets.choosing for form in self._forms):
            return False
        if was_held:  # This frame has paid for the edit that the release made.
            return True
        self._follow_visit()
        shown = self._all_that_is_shown()
        if self._typing_an_edit or _is_a_setting_typed():
            if self._work.version != self._checked_version:
                self._check()
            self._tree.update()
            return False
        if shown != self._built_for:
            self._built_for = shown
            self._building = Job(self._build())
        if (building := self._building) is None:
            self._tree.update()
            return False
        self._building = None  # One that raises is over.
        if not building.run_for(_FRAME_SHARE):
            self._building = building
        return True

    def show_news(self) -> None:
        """Shows the status, and whatever has come from the background."""
        self.window.show_status(self._context.status.message)
        self.window.show_recent(self._context.place.data.recent)
        if self._judge.has_news():
            self._show_verdict()
        self.pages.carry_on()
        self._curve_panel.carry_on()

    def _all_that_is_shown(self) -> object:
        selection = self._selection
        table = self.pages.table_page
        views = (selection.page, selection.watched, table.sorting, table.shows_one_pack, self._inspector.memory.turns)
        room = self.window.fit(wide_inspector=self._is_mostly_rules(), little_below=not self._has_figures_below())
        return self._work.version, selection.visits, views, room, dict(self.pages.canvas_panel.viewing.settings)

    def _has_figures_below(self) -> bool:
        key = self._selection.key
        return key is not None and key.name.type in ("level", CAMPAIGN) and self._selection.page is not Page.COOKBOOK

    def _is_mostly_rules(self) -> bool:
        """Whether the chosen definition holds rules, and has no board that needs the room."""
        key = self._selection.key
        if key is None or self._selection.page is not Page.CANVAS or has_board(key):
            return False
        return self._work.shape_of(key.name).language is not None

    def _follow_visit(self) -> None:
        if self._visits == self._selection.visits:
            return
        self._visits = self._selection.visits
        key = self._selection.key
        if key != self._visited_key:
            self._visited_key = key
            self.pages.canvas_panel.turn_to_another()
            self._inspector.forget_folds()
        if key:
            self._tree.reveal(key)

    def _check(self) -> None:
        self._checked_version = self._work.version
        self._show_problems(find_problems(self._work, self._selection, elsewhere=self._problems.all))
        dpg.set_viewport_title(f"{TITLE} *" if self._work.unsaved else TITLE)

    def _show_problems(self, problems: Problems) -> None:
        self._problems = problems
        self._problem_list.show(problems.all, problems.own)
        self._tree.faulty = problems.faulty_tables

    def _build(self) -> Work[None, None]:
        """Each panel is cleared only as it is filled again, so none is ever seen empty."""
        room = self.window.room
        selection = self._selection
        build_tabs(self.window.tabs, self._context, room.middle_width)
        yield from check_level_in_steps(self._work, selection.key)
        self._check()
        subject = selection.subject()
        problems = self._problems
        yield
        self.pages.clear()
        try:
            self.pages.build(subject, problems, (room.middle_width, room.middle_height))
        except Exception:  # The inspector is the way to mend what a page has failed on.
            self._build_inspector(subject)
            raise
        self._built_for = self._all_that_is_shown()  # A canvas puts its settings within their bounds.
        yield
        self._build_inspector(subject)
        yield
        self._judge.follow(subject)
        self._context.ratings.follow(self._work.catalog, self.pages.verdict_lines.refs)
        self._share_out_below(problems)
        self._show_verdict()
        yield
        self._tree.update()
        problems = yield from find_all_problems(self._work, selection)
        if problems != self._problems:
            self._show_problems(problems)
            self._share_out_below(problems)
            self._show_verdict()

    def _build_inspector(self, subject: Subject | None) -> None:
        sought = self._selection.sought
        self._selection.sought = None
        self._inspector_forms = []
        self._inspector.clear()
        if subject:
            width = self.window.room.inspector or self.window.sizes.inspector
            self._inspector_forms = [self._inspector.build(subject, self._problems.own, sought, width=width)]

    def _share_out_below(self, problems: Problems) -> None:
        """The verdict or the curve comes first. Beside it is a run's trace, or else any problems."""
        room = self.window.room
        chapters = self.pages.chapters
        has_verdict = bool(self._context.verdict.headline) and self._selection.page is not Page.COOKBOOK
        has_trace = self._selection.page is Page.RUN and not errors_in(problems.own)
        has_problems = bool(problems.all) and not has_trace
        percent = _VERDICT_PERCENT if problems.own or has_trace else _WIDE_VERDICT_PERCENT
        width = room.middle_width * percent // 100 if has_problems or has_trace else room.middle_width
        dpg.configure_item(self._verdict_panel.panel, show=has_verdict)
        self._verdict_panel.resize(width, room.below)
        self._curve_panel.show(chapters, width, room.below)
        dpg.configure_item(self._trace_panel.panel, show=has_trace)
        dpg.configure_item(self._problem_list.panel, show=has_problems or not (has_verdict or chapters))

    def _show_verdict(self) -> None:
        self._verdict_panel.show()
        self.pages.canvas_panel.show_verdict(self._context.verdict)


def _is_a_setting_typed() -> bool:
    """The box of a canvas's setting would be built again under the designer's hands."""
    return any_box_is_typed_in() and dpg.get_item_type(dpg.get_focused_item()).endswith("Int")
