"""The one navigator: the only module that knows every screen. It imports each when it is first asked for."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.art.palette import DANGER
from engine.core.errors import UserError
from engine.core.game import GameEntry
from engine.core.level import Level
from engine.core.replay import Replay, read_replay
from engine.packs.campaigns import campaign_with, campaigns_in, main_campaign
from engine.shell.app import App
from engine.shell.play.game_parts import parts_of
from engine.shell.play.starting import play_level, play_saved_game
from engine.shell.play_options import USUAL, PlayOptions


class ScreenNavigator:
    """Makes the screen that was asked for, and shows it. `Navigator` says what each method is for."""

    def __init__(self, app: App) -> None:
        self._app = app

    def to_launcher(self, *, focus: str = "") -> None:
        from engine.shell.screens.launcher import Launcher

        self._app.show(Launcher(self._app, focus=focus))

    def to_levels(self, game: GameEntry, *, current: str = "") -> None:
        app = self._app
        holder = campaign_with(app.catalog, current, preferred=app.campaign_id)
        if campaign := holder or main_campaign(app.catalog, game.name):
            self.to_campaign(campaign.id, current=current)
        else:
            self.to_launcher(focus=game.name)

    def to_campaign(self, campaign_id: str, *, current: str = "") -> None:
        from engine.shell.screens.campaign_map import CampaignMap

        app = self._app
        campaign = campaigns_in(app.catalog).get(campaign_id)
        if campaign is None:
            self.to_launcher()
            return
        app.campaign_id = campaign_id
        game = app.library.games[campaign.games[0]]
        is_the_games_own = campaign.pack == game.name and len(campaign.games) == 1
        menu = parts_of(game).menu() if is_the_games_own else None
        app.show((menu or CampaignMap)(app, game, current))

    def to_ending(self, campaign_id: str) -> None:
        from engine.shell.screens.ending_screen import EndingScreen

        if campaign := campaigns_in(self._app.catalog).get(campaign_id):
            self._app.show(EndingScreen(self._app, campaign))
        else:
            self.to_launcher()

    def to_endless(self, game: GameEntry) -> None:
        from engine.shell.screens.endless import climb_on

        climb_on(self._app, game)

    def to_extra(self, game: GameEntry) -> None:
        if start := parts_of(game).extra():
            start(self._app)

    def to_level(self, level: Level, options: PlayOptions = USUAL, *, bot: bool = False) -> None:
        self._app.show(play_level(self._app, level, options, bot=bot))

    def to_saved_game(self, game: GameEntry) -> None:
        app = self._app
        if found := app.saves.latest(app.saves.used(game.name), app.library.games):
            slot, saved = found
            app.show(play_saved_game(app, slot, saved))
        else:
            self.to_launcher(focus=game.name)

    def to_replay(self, path: Path) -> None:
        with self._telling_trouble():
            self.to_run(read_replay(path, self._app.library.games))

    def to_run(self, replay: Replay) -> None:
        from engine.shell.screens.replay_screen import ReplayScreen

        with self._telling_trouble():
            self._app.show(ReplayScreen(self._app, replay))

    def to_daily(self) -> None:
        from engine.shell.screens.daily_screen import DailyScreen

        self._app.show(DailyScreen(self._app))

    def to_achievements(self) -> None:
        from engine.shell.screens.achievements_screen import AchievementsScreen

        self._app.show(AchievementsScreen(self._app))

    def to_statistics(self) -> None:
        from engine.shell.screens.statistics_screen import StatisticsScreen

        self._app.show(StatisticsScreen(self._app))

    def to_players(self) -> None:
        from engine.shell.screens.players_screen import PlayersScreen

        self._app.show(PlayersScreen(self._app))

    def to_packs(self) -> None:
        from engine.shell.screens.packs_screen import PacksScreen

        self._app.show(PacksScreen(self._app))

    def to_settings(self, *, back: Callable[[], object] | None = None) -> None:
        from engine.shell.screens.settings_screen import SettingsScreen

        self._app.show(SettingsScreen(self._app, back=back))

    @contextmanager
    def _telling_trouble(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self._app.notices.tell(str(error), DANGER)
