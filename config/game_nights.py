"""Game nights span four apps, so their `Activity` is put together here, above them all."""

import datetime as dt
from collections.abc import Iterator, Sequence

from badges import change_log as badge_changes
from badges import recalculation as badges
from badges.models import Patron
from badges.queries import BADGES
from config.game_nights_home import NightsHome
from groups.activities import (
    NAMED_FIELDS,
    RESULT_FIELDS,
    Description,
    ExportedTable,
    Page,
    RecalculationRun,
    Reference,
)
from groups.home_parts import Reader
from groups.models import Change, Group, Player
from groups.nights import change_log, demo, export, queries
from groups.nights.live import holds as sheets
from groups.nights.live.models import Layout
from groups.nights.models import NIGHTS, Copy, Expansion, ExpansionUsed, Game, Play, Seat
from groups.nights.notices import RESULT
from groups.nights.planning import change_log as plan_changes
from groups.nights.planning.demo import add_plans
from groups.nights.planning.export import TABLES as PLANNING_TABLES
from groups.nights.planning.notices import CHANGED, PLACE, PLANNED, TOMORROW, remind_of_tomorrow
from groups.nights.planning.services import upkeep
from groups.nights.planning.services.repeats import extend_repeats
from groups.nights.trial import add_nights
from groups.replay.derived import Rewrite
from groups.writes.change_log import describe_each
from ladders import recalculation as ladders
from ladders.history import counted_plays
from ladders.queries import RATING, player_figures
from seasons import archives, consequences, undoing
from seasons import change_log as season_changes
from seasons import recalculation as seasons
from seasons import services as season_services
from seasons.calendar import Calendar
from seasons.hall import ALL_TIME, WINNERS
from seasons.models import Era, Revision, SeasonName
from seasons.rollover import roll_over
from seasons.tables import CHAMPIONS, LEAGUE
from shelf import change_log as shelf_changes
from shelf.demo import add_shelf, add_trial_shelf
from shelf.models import Vote

_DESCRIBERS = {"season": season_changes.describe, "patron": badge_changes.describe}
_DESCRIBERS |= dict.fromkeys(plan_changes.KINDS, plan_changes.describe)
_DESCRIBERS["shelf"] = shelf_changes.describe


class GameNights:
    key = NIGHTS
    name = "Game nights"
    tab = "Nights"
    blurb = "Board and card games: a league, ratings, seasons and badges."
    set_up = None
    pages = (
        Page("Nights", "nights"),
        Page("Plans", "plans"),
        Page("League", "league"),
        Page("Ratings", "ratings"),
        Page("Games", "games"),
        Page("Badges", "badges"),
    )
    help_route = "scoring"
    results = (Play,)
    player_references = (Reference(Seat, "player", "play"),)
    boards = {
        "league": LEAGUE,
        "rating": RATING,
        "champions": CHAMPIONS,
        "badges": BADGES,
        "all-time": ALL_TIME,
        "winners": WINNERS,
    }
    export = export.PLAYS
    importer = "groups.nights.importer.PlayImporter"
    jobs = (roll_over, extend_repeats, remind_of_tomorrow)
    notices = (RESULT, PLANNED, CHANGED, PLACE, TOMORROW)
    exported_tables = (
        ExportedTable(
            Game,
            *NAMED_FIELDS,
            *("complexity", "points_per_player", "scoring", "bgg_id", "version"),
            *("least_players", "most_players", "minutes"),
        ),
        ExportedTable(Expansion, "public_id", "game", "name", "name_key"),
        ExportedTable(Copy, "game", "owner"),
        ExportedTable(
            Play,
            *RESULT_FIELDS,
            *("game", "order", "scoring", "summed", "rated", "note"),
            *("location", "minutes", "variant"),
        ),
        ExportedTable(
            Seat,
            *("play", "player", "guest_name", "team", "side", "score", "place"),
            *("role", "started"),
        ),
        ExportedTable(ExpansionUsed, "play", "expansion"),
        ExportedTable(Layout, "game", "categories", "in_use"),
        *PLANNING_TABLES,
        ExportedTable(Vote, "plan", "game", "player"),
        ExportedTable(Era, "start", "schedule"),
        ExportedTable(SeasonName, "start", "name"),
        ExportedTable(
            Revision, "start", "end", "number", "made_at", "table", "winners", "champions"
        ),
    )
    undoing = staticmethod(undoing.undoing)
    release = staticmethod(sheets.release)
    player_figures = staticmethod(player_figures)
    keep_local_times = staticmethod(upkeep.keep_local_times)
    withdraw = staticmethod(upkeep.withdraw)

    def home(self, reader: Reader) -> NightsHome:
        return NightsHome(reader)

    def switch_on(self, group: Group) -> None:
        season_services.begin(group)

    def recalculate(self, run: RecalculationRun) -> list[Rewrite]:
        calendar = Calendar(run.group, run.now)
        plays = queries.plays()
        # The stored totals are those at the end of history, so only there can a replay resume.
        resume = (
            run.result is not None
            and plays.last() == run.result
            and not calendar.has_ended(calendar.season_of(run.result.date))
        )
        if run.result and resume:
            plays = plays.filter(pk=run.result.pk)
        counted = counted_plays(plays, whole_history=not resume)
        replay = ladders.Replay(run.group, run.now, counted, resume)
        ratings, appearances = ladders.recalculate(replay)
        tables, ended = seasons.recalculate(replay, calendar)
        return [*ratings, *tables, *badges.recalculate(replay, appearances, ended)]

    def consequences(self, group: Group, dates: Sequence[dt.date] | None) -> list[str]:
        return consequences.warnings(group, dates)

    def holds(self) -> Iterator[tuple[str, str]]:
        yield from archives.holds()
        yield from sheets.holds()
        for public_id in Patron.objects.values_list("player__public_id", flat=True):
            yield public_id, "has the Patron medal"

    def time_zone_warnings(self, before: Group, after: Group) -> list[str]:
        return []

    def describe(self, group: Group, entries: Sequence[Change]) -> list[Description]:
        return describe_each(group, entries, lambda e: _DESCRIBERS.get(e.kind, change_log.describe))

    def add_demo(self, group: Group) -> None:
        demo.add_history(group)
        add_plans(group)
        add_shelf(group)

    def add_trial(self, group: Group, players: Sequence[Player]) -> None:
        add_nights(group, players)
        add_trial_shelf(group)
