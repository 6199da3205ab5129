"""Saying which competition a match counts for, and giving a walkover."""

from functools import partial

from django.db.models import Q
from django.utils import timezone

from backgammon.competitions import queries, recalculation
from backgammon.competitions.change_log import CHOICE
from backgammon.competitions.models import Choice, Competition, Question
from backgammon.competitions.services.common import catch_up, changing, settle
from backgammon.inputs import MatchInput, Sitting
from backgammon.models import BACKGAMMON, Match, Unrated
from backgammon.services.matches import record_match
from groups.access.actors import Actor
from groups.errors import Confirmed, Refused
from groups.models import Change, Player, Role
from groups.models.results import TIME_TO_FIX
from groups.queries import recalculation_awaited
from groups.ui.wording import listed
from groups.writes.writing import Write, writing
from scoring.competitions import Outcome

# An answer is one of these, or a competition's public id.
AUTOMATIC, NO_COMPETITION = "", "none"


def may_choose(match: Match, actor: Actor) -> bool:
    """An admin always may. Its players may until it has stood for a few minutes."""
    if match.deleted_at:
        return False
    if actor.is_admin or actor.may_fix(match):
        return True
    if not actor.is_member or actor.player not in match.players:
        return False
    recent = Change.objects.filter(subject=match.public_id, at__gte=timezone.now() - TIME_TO_FIX)
    return (
        not match.score.finished
        or Question.objects.filter(match=match).exists()
        or recent.filter(Q(kind=Match.kind) | Q(user=actor.user)).exists()
    )


def options(match: Match, actor: Actor) -> list[Competition]:
    """The competitions that it counts for, or could. Only an admin can overrule a withdrawal."""
    free = (Outcome.OPEN, Outcome.WITHDRAWAL) if actor.is_admin else (Outcome.OPEN,)
    ids = {
        fixture.competition_id
        for fixture in queries.fixtures_like(match)
        if fixture.outcome in free or fixture.match == match.public_id
    }
    if not ids:
        return []
    ids.update(Question.objects.filter(match=match).values_list("competition", flat=True))
    return list(queries.competitions().filter(pk__in=ids).order_by("pk"))


def answer_for(match: Match) -> str:
    """What has been said so far."""
    choices = Choice.objects.filter(match=match, competition__deleted_at=None)
    said = choices.values_list("competition__public_id", flat=True)
    return next((each or NO_COMPETITION for each in said), AUTOMATIC)


def choose(match: Match, answer: str, *, by: Actor, confirmed: Confirmed = True) -> None:
    with writing(match.group, by, Role.MEMBER) as write:
        write.own(match)
        catch_up(write)
        if answer == answer_for(match):
            return
        if not may_choose(match, by):
            raise Refused("Only an admin can change that now. You can flag the match as wrong.")
        _save_choice(write, match, answer)
        settle(write, confirmed=confirmed)


def place_new_match(write: Write, match: Match, *, answer: str) -> None:
    """For `record_match` to call. With no answer, it refuses a match that could fill two."""
    if answer != AUTOMATIC:
        catch_up(write)
        _save_choice(write, match, answer)
    elif recalculation.could_fill(match) or recalculation_awaited(write.group, BACKGAMMON):
        ids = recalculation.replay().filled.questions.get(match.public_id, ())
        if rivals := list(queries.competitions().filter(pk__in=ids).order_by("pk")):
            raise Refused(
                f"This match fits a fixture in {listed(rivals)}. Say which it was for.",
                field="competition",
            )


def give_walkover(
    competition: Competition, winner: Player, loser: Player, *, by: Actor, form_token: str = ""
) -> Match:
    """A walkover is an ordinary match, unrated and won to nil, so deleting that undoes it."""
    with changing(competition, by) as write:
        write.own(winner, loser)
        if form_token and (saved := Match.objects.filter(token=form_token).first()):
            return saved
        own = queries.fixtures(competition).filter(queries.between(winner, loser))
        fixture = own.filter(outcome=Outcome.OPEN).first()
        if fixture is None:
            raise Refused(f"{winner} and {loser} have no fixture left to play in {competition}.")
        sitting = Sitting(write.group.today(), score=(fixture.length, 0))
        return record_match(
            write.group,
            MatchInput((winner.name, loser.name), fixture.length, sitting, Unrated.WALKOVER),
            by=by,
            form_token=form_token,
            place=partial(place_new_match, answer=competition.public_id),
        )


def _save_choice(write: Write, match: Match, answer: str) -> None:
    facts: dict[str, object] = {"players": [player.public_id for player in match.players]}
    verb = {AUTOMATIC: "cleared", NO_COMPETITION: "excluded"}.get(answer, "counted")
    competition = _open_to(write, match, answer) if verb == "counted" else None
    if competition:
        facts |= {"competition": competition.public_id, "name": competition.name}
    Choice.objects.filter(match=match).delete()
    if answer != AUTOMATIC:
        Choice.objects.create(group=write.group, match=match, competition=competition)
    write.log(CHOICE, verb, activity=BACKGAMMON, subject=match.public_id, after=facts)


def _open_to(write: Write, match: Match, public_id: str) -> Competition:
    competition = queries.competitions().filter(public_id=public_id).first()
    if competition is None:
        raise Refused("That competition is no longer here.", field="competition")
    if competition not in options(match, write.by):
        raise Refused(
            f"{competition} has no fixture to {match.length} left for {listed(match.players)}.",
            field="competition",
        )
    return competition
