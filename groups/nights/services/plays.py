"""Recording, correcting and reordering plays. Deleting and restoring are in groups.writes."""

from collections.abc import Iterable
from typing import Any

from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, Refused
from groups.models import Group, Role
from groups.names import name_key
from groups.nights import queries
from groups.nights.inputs import PlayInput
from groups.nights.models import NIGHTS, Play, Seat
from groups.nights.services.details import expansion_name, keep_seat_details, set_expansions
from groups.nights.services.games import GameFinder, follow_usual_scoring
from groups.nights.services.seating import fill_in_play, seats_for
from groups.writes.ordering import next_order, order_on
from groups.writes.players import PlayerFinder
from groups.writes.results import already_saved, correcting, log_result
from groups.writes.writing import Write, writing


def record_play(
    group: Group,
    play_input: PlayInput,
    *,
    by: Actor,
    form_token: str = "",
    confirmed: Confirmed = True,
) -> Play:
    with writing(group, by, Role.MEMBER) as write:
        play = Play(group=group, token=form_token, recorded_by=by.user, source=by.source)
        seats = _fill_in_and_seat(write, play, play_input)
        if saved := already_saved(Play, form_token):
            first = _comparable(saved, saved.seat_list(), saved.expansion_names())
            if first != _comparable(play, seats, play_input.expansions or ()):
                raise Conflict(f"This form has already saved {saved.summary()}.")
            return saved
        play.order = next_order(Play, play.date)
        play.save()
        Seat.objects.bulk_create(seats)
        if play_input.expansions:
            set_expansions(play, play_input.expansions)
        log_result(write, play, "recorded")
        follow_usual_scoring(write, play)
        write.confirm(NIGHTS, [play.date], confirmed=confirmed)
        write.added(play, ends_history=queries.latest_night() == play.date)
        return play


def correct_play(
    play: Play,
    play_input: PlayInput,
    *,
    version: int | None,
    by: Actor,
    confirmed: Confirmed = True,
) -> None:
    with correcting(play, version=version, by=by, confirmed=confirmed) as write:
        was = play.game, play.scoring
        if play_input.date != play.date:
            play.order = order_on(play, play_input.date)
        seats = _fill_in_and_seat(write, play, play_input)
        keep_seat_details(Seat.objects.filter(play=play).order_by("pk"), seats, play_input.seats)
        Seat.objects.filter(play=play).delete()
        Seat.objects.bulk_create(seats)
        if play_input.expansions is not None or play.game != was[0]:
            set_expansions(play, play_input.expansions or ())
        if (play.game, play.scoring) != was:
            follow_usual_scoring(write, play)


def move_play(play: Play, position: int, *, by: Actor) -> None:
    """Make this the night's first play, its second, and so on."""
    with writing(play.group, by) as write:
        write.own(play)
        night = list(queries.plays().filter(date=play.date))
        if play not in night or not 1 <= position <= len(night):
            raise Refused("That night has changed. Look again, and then move the play.")
        was, orders = night.index(play) + 1, [each.order for each in night]
        if was == position:
            return
        night.insert(position - 1, night.pop(was - 1))
        for each, order in zip(night, orders, strict=True):
            each.order = order
        Play.objects.bulk_update(night, ["order"])
        facts = play.snapshot()
        write.log(
            play.kind,
            "moved",
            activity=NIGHTS,
            subject=play.public_id,
            before={**facts, "position": was},
            after={**facts, "position": position},
        )
        write.stale(NIGHTS)


def _fill_in_and_seat(write: Write, play: Play, play_input: PlayInput) -> list[Seat]:
    fill_in_play(
        play, play_input, GameFinder(write).get_or_add(play_input.game, play_input.scoring)
    )
    return seats_for(play, play_input, PlayerFinder(write))


def _comparable(play: Play, seats: list[Seat], expansions: Iterable[str]) -> tuple[Any, ...]:
    """What must match for a second post of the record form to count as a repeat."""
    snapshots = [seat.snapshot() for seat in seats]
    result = play.date, play.game, play.scoring, play.summed, play.rated, snapshots
    used = {name_key(expansion_name(name)) for name in expansions}
    return *result, play.note, play.location, play.minutes, play.variant, used
