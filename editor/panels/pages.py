"""The middle of the window: the chosen page, under the buttons that turn to the others."""

from pathlib import Path

import dearpygui.dearpygui as dpg

from editor.canvases.by_type import has_board
from editor.model.boards.reading import TooFaulty
from editor.model.campaign_edits import CAMPAIGN, Chapters
from editor.model.sentences import sentences_of
from editor.model.subject import Subject
from editor.model.workspace import DETAILS
from editor.panels.campaign_page import CampaignPage
from editor.panels.canvas_panel import CanvasPanel
from editor.panels.cookbook_page import build_cookbook
from editor.panels.preview_page import PreviewPage
from editor.panels.rules_page import RulesPage
from editor.panels.run_page import RunPage
from editor.panels.table_page import TablePage
from editor.panels.text_page import TextPage
from editor.panels.trace_panel import TracePanel
from editor.panels.verdict_lines import VerdictLines
from editor.panels.welcome_page import build_welcome
from editor.scale import px
from editor.state.commands import Commands
from editor.state.context import Context
from editor.state.problems import Problems
from editor.state.selection import Page
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.form_aids import FormAids
from editor.widgets.forms import Form
from editor.widgets.game_pictures import Thumbnails
from schemas.faults import Fault
from schemas.gameless import NO_GAME

_PADDING = px(16)
_BUTTONS_HEIGHT = px(32)


class Pages:
    """It builds in the present container. What cannot be read as a definition is shown as text, on any page."""

    def __init__(self, context: Context, commands: Commands, aids: FormAids, trace_panel: TracePanel) -> None:
        pictures = aids.late.pictures
        self._context = context
        self._selection = context.selection
        self._commands = commands
        self._aids = aids
        self._thumbnails = Thumbnails(aids.late, context.studio)
        self.verdict_lines = VerdictLines(context.ratings)
        self._buttons = dpg.add_group(horizontal=True)
        self.canvas_panel = CanvasPanel(aids.late, context.drawing, commands.items)
        self._sheet = dpg.add_child_window(border=False)
        """It holds every page but the canvas, and keeps its place through edits."""
        self.table_page = TablePage(context, aids.late, self.verdict_lines)
        self.text_page: TextPage | None = None
        self._campaign_page = CampaignPage(context, commands, self._thumbnails, self.verdict_lines)
        self._run_page = RunPage(context, commands, pictures, trace_panel)
        self._rules_page = RulesPage(pictures)
        self._preview_page = PreviewPage(context.studio, aids)
        self._scrolled_for: object = None
        self.forms: list[Form] = []
        self.chapters: Chapters | None = None
        """Those of the campaign that is shown."""

    def clear(self) -> None:
        """Shows nothing."""
        self.forms = []
        self.text_page = None
        self.chapters = None
        for part in (self.canvas_panel, self._campaign_page, self._run_page, self._rules_page, self.verdict_lines):
            part.clear()
        self._context.studio.drop_waiting()
        dpg.delete_item(self._buttons, children_only=True)
        dpg.delete_item(self._sheet, children_only=True)

    def build(self, subject: Subject | None, problems: Problems, size: tuple[int, int]) -> None:
        """Fills the panel."""
        selection = self._selection
        width, height = size
        is_canvas = subject is not None and selection.page is Page.CANVAS and has_board(subject.key)
        dpg.configure_item(self._sheet, show=not is_canvas)
        if self._scrolled_for != (selection.key, selection.page):
            self._scrolled_for = selection.key, selection.page
            dpg.set_y_scroll(self._sheet, 0)
        try:
            if subject and is_canvas:
                self.canvas_panel.build(subject, width, problems.own, selection.sought)
            else:
                with dpg.group(parent=self._sheet):
                    self._fill_sheet(subject, problems, (width - _PADDING, height - _PADDING - _BUTTONS_HEIGHT))
        finally:  # If a page fails, these are the way to another.
            self._add_buttons(subject)

    def follow_mouse(self) -> None:
        """Hands the mouse to the page that is shown."""
        self.canvas_panel.follow_mouse()
        self._rules_page.follow_mouse()
        self._campaign_page.follow_mouse()

    def carry_on(self) -> None:
        """Shows what has come from the background."""
        self._run_page.carry_on()
        self.verdict_lines.carry_on()

    def _fill_sheet(self, subject: Subject | None, problems: Problems, size: tuple[int, int]) -> None:
        selection = self._selection
        width, _ = size
        if selection.page is Page.COOKBOOK:
            build_cookbook(self._context, self._commands, self._thumbnails, width)
        elif not selection.file:
            build_welcome(self._context, self._commands)
        elif subject is None or selection.page is Page.TEXT:
            self._add_text_page(subject, problems)
        elif selection.page is Page.TABLE:
            self.forms = self.table_page.build(subject)
        elif selection.page is Page.RUN and selection.watched:
            self._run_page.build(subject, selection.watched, size)
        elif subject.key.name.type == CAMPAIGN:
            self._add_campaign(subject, width)
        else:
            sentences = sentences_of(subject)
            if selection.page is not Page.RULES:
                self._preview_page.build(subject, size, has_rules=bool(sentences))
            self._rules_page.build(subject, sentences, width)

    def _add_campaign(self, subject: Subject, width: int) -> None:
        try:
            self.chapters = Chapters(subject)
        except TooFaulty as fault:
            dpg.add_text(f"This cannot be shown yet: {fault}.", color=look.DANGER, wrap=0)
        else:
            self.forms = [self._campaign_page.build(self.chapters, self._aids, width)]

    def _pages_of(self, subject: Subject) -> dict[Page, str]:
        key = subject.key
        without_board = "Chapters" if key.name.type == CAMPAIGN else "Preview"
        pages = {Page.CANVAS: "Canvas" if has_board(key) else without_board}
        if has_board(key) and sentences_of(subject):
            pages[Page.RULES] = "Rules"
        if self._selection.watched:
            pages[Page.RUN] = "Run"
        if key.name.game != NO_GAME:
            pages[Page.TABLE] = "Table"
        if key.name != DETAILS or subject.table.data:
            pages[Page.TEXT] = "Text"
        return pages

    def _add_buttons(self, subject: Subject | None) -> None:
        selection = self._selection
        with dpg.group(horizontal=True, parent=self._buttons):
            for page, label in (self._pages_of(subject) if subject else {}).items():
                button = dpg.add_button(
                    label=label, callback=on(selection.turn_to, page), user_data=f"page.{page.value}"
                )
                dpg.bind_item_theme(button, "primary" if page is selection.page else look.NO_THEME)
            if selection.page is Page.COOKBOOK:
                dpg.add_text("The cookbook", color=look.ACCENT)
                return
            for item in self._commands.offered_for() if subject else ():
                button = dpg.add_button(label=item.label, callback=on(item.run), user_data=f"action.{item.id}")
                look.explain(button, item.help)
            dpg.add_text(Path(selection.file).name, color=look.MUTED)

    def _add_text_page(self, subject: Subject | None, problems: Problems) -> None:
        """It opens at the problem that is sought, or the file's first, or else at the definition."""
        file = self._selection.file
        problem = self._selection.sought or next((found for found in problems.all if found.file == file), None)
        top = problem or (subject.table.place(Fault("")) if subject else None)
        self.text_page = TextPage(self._context.work, file, problem, line=top.line if top else 0)
