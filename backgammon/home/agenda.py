"""The moves, challenges and fixtures that wait for a reader, and the competitions that are on."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from backgammon.competitions import queries, wording
from backgammon.competitions.arranging import arranged
from backgammon.competitions.models import Competition, Question
from backgammon.models import BACKGAMMON
from backgammon.play.lobby.queries import Agenda, OwnGame
from backgammon.play.lobby.wording import time_left
from backgammon.play.models import Challenge, Contest
from groups.home_parts import Item, Reader, end_of
from groups.ui.wording import isolated

MOST_QUESTIONS, MOST_COMPETITIONS = 5, 2


def agenda_of(reader: Reader) -> Agenda:
    # Most groups have neither most of the time, and asking for their players takes time even then.
    playing = Contest.objects.filter(ended_at=None)
    offered = Challenge.objects.filter(answer="", lapses_at__gt=reader.now)
    if reader.player and (playing.exists() or offered.exists()):
        return Agenda.of(reader.player, reader.now)
    return Agenda([], [], [])


def games_and_challenges(reader: Reader, agenda: Agenda) -> Iterator[Item]:
    pressing = agenda.pressing()
    yield from (_game(game, reader) for game in pressing.games)
    yield from (_challenge(challenge, reader) for challenge in pressing.received)


def _game(game: OwnGame, reader: Reader) -> Item:
    contest, opponent = game.contest, isolated(game.opponent)
    details = [contest.terms.title]
    if contest.length:
        details.append("{}–{}".format(*game.score))
    if not contest.is_live:
        details.append(f"{time_left(contest.deadline)} left")
    return Item(
        BACKGAMMON,
        f"You are playing {opponent}" if contest.is_live else f"Your move against {opponent}",
        " · ".join(details),
        reader.group.url("backgammon_contest", contest.public_id),
        tag="Live now" if contest.is_live else "",
        due=reader.now if contest.is_live else contest.deadline,
    )


def _challenge(challenge: Challenge, reader: Reader) -> Item:
    asks = f"challenges {'you' if challenge.opponent_id else 'anyone'}"
    terms = challenge.terms
    return Item(
        BACKGAMMON,
        f"{isolated(challenge.sender)} {'wants a rematch' if challenge.rematch_of_id else asks}",
        f"{terms.title} · {terms.clock.label}",
        reader.group.url("backgammon_challenge_page", challenge.public_id),
        due=challenge.lapses_at,
    )


class Competitions:
    def __init__(self, reader: Reader, agenda: Agenda) -> None:
        self.reader, self.group, self.agenda = reader, reader.group, agenda

    def waiting(self) -> Iterator[Item]:
        yield from (self._fixture(f) for f in self._fixtures if not arranged(f, self.agenda))
        player = self.reader.player
        if not (self._running and (player or self.reader.is_admin) and Question.objects.exists()):
            return
        asked = queries.in_question()
        if player and not self.reader.is_admin:
            asked = asked.filter(queries.involving(player))
        for match in asked[:MOST_QUESTIONS]:
            url = self.group.url("backgammon_match", match.public_id)
            yield Item("cup", "Which competition was this for?", match.summary(), url)

    def also_on(self) -> Iterator[Item]:
        """Fixtures that wait for the opponent, and competitions with nothing for the reader."""
        pressing = self.agenda.pressing()
        for fixture in self._fixtures:
            if (found := arranged(fixture, self.agenda)) and not arranged(fixture, pressing):
                doing = "You are playing {}" if isinstance(found, Contest) else "You challenged {}"
                yield self._fixture(fixture, doing)
        playing = {fixture.competition for fixture in self._fixtures}
        for each in [each for each in self._running if each not in playing][:MOST_COMPETITIONS]:
            state = "under way" if each.drawn_at else "open for sign-up"
            url = self.group.url("competition", each.public_id)
            yield Item("cup", each.name, f"{wording.kind(each)} · {state}", url)

    @cached_property
    def _running(self) -> list[Competition]:
        return list(queries.unfinished())

    @cached_property
    def _fixtures(self) -> list[Any]:
        """The reader's next in each competition, once it can be played."""
        found = queries.next_for(self.reader.active_player) if self._running else []
        today = self.group.today()
        return [f for f in found if f.is_ready and (f.competition.starts_on or today) <= today]

    def _fixture(self, fixture: Any, title: str = "You play {} next") -> Item:
        opponent = fixture.opponent_of(self.reader.player)
        details = [wording.occasion_of(fixture)]
        if fixture.due:
            details.append(f"by {fixture.due.day} {fixture.due:%b}")
        where = (fixture.competition.public_id, fixture.round, fixture.number)
        return Item(
            "cup",
            title.format(isolated(opponent)),
            " · ".join(details),
            self.group.url("competition_fixture", *where),
            tag="Overdue" if fixture.due and fixture.due < self.group.today() else "",
            due=end_of(fixture.due, self.group) if fixture.due else None,
        )
