"""What follows a win: the next level of its campaign, a chapter that has opened, or the ending."""

from functools import partial

from engine.core.words import tr
from engine.packs.campaign_progress import CampaignProgress
from engine.packs.campaigns import Chapter, campaign_with
from engine.shell.app import App
from engine.shell.play.run import Run
from engine.shell.widgets.cards import Option


def sequel_to(app: App, run: Run) -> Option | None:
    """What Next does, if there is anything to go on to. A level that is still shut is shown on the map."""
    if run.options.sequel:
        return Option("next", tr("Next"), "@next", run.options.sequel)
    progress = _progress_with(app, run)
    if progress is None:
        return None
    campaign = progress.campaign
    following = next((ref for ref in campaign.after(run.level.id) if app.catalog.problem(ref) is None), None)
    if following is None:
        if progress.has_ended and run.options.by_hand:
            return Option("next", tr("The end"), "@trophy", partial(app.go.to_ending, campaign.id))
        return None
    if run.options.by_hand and not progress.is_open(following):
        return Option("next", tr("Next"), "@lock", partial(app.go.to_campaign, campaign.id, current=following))
    play = partial(app.go.to_level, app.catalog.level(following), bot=not run.options.by_hand)
    return Option("next", tr("Next"), "@next", play)


def chapters_opened_by(app: App, run: Run) -> list[Chapter]:
    """Those that the stars of a recorded run have opened."""
    progress = _progress_with(app, run) if run.recorder.stars_gained else None
    return progress.opened_by(run.recorder.stars_gained) if progress else []


def _progress_with(app: App, run: Run) -> CampaignProgress | None:
    if not run.options.ranked or run.options.day:
        return None
    campaign = campaign_with(app.catalog, run.level.id, preferred=app.campaign_id)
    return app.progress_in(campaign) if campaign else None
