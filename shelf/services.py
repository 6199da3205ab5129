"""Adding a game to the shelf, changing what is known of it, and voting for it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from groups.access.actors import Actor
from groups.errors import Conflict, Refused
from groups.models import Group, Player, Role
from groups.names import name_key
from groups.nights.inputs import GameInput
from groups.nights.models import NIGHTS, Copy, Expansion, ExpansionUsed, Game
from groups.nights.planning.models import Plan
from groups.nights.services.details import expansion_name
from groups.nights.services.games import GameFinder, save_and_log
from groups.ui.wording import counted
from groups.writes.writing import Write, writing
from shelf.boxes import box_of, expansions_of
from shelf.merged import family
from shelf.models import Vote
from shelf.suggestions import is_open

FIGURES = ("least_players", "most_players", "minutes")


@dataclass(frozen=True)
class BoxEdit:
    """Owners and expansions are given as changes, so that two people's edits both stand."""

    figures: Mapping[str, int | None]
    # Whether each now has a copy. None is the group.
    owners: Mapping[Player | None, bool] = field(default_factory=dict)
    # New names by public id. A blank one removes the expansion.
    renamed: Mapping[str, str] = field(default_factory=dict)
    new_expansions: Sequence[str] = ()


def add_game(group: Group, name: str, edit: BoxEdit, *, by: Actor) -> tuple[Game, bool]:
    """The game, and whether it is new. One that is already here has only its blanks filled in."""
    with writing(group, by, Role.MEMBER) as write:
        finder = GameFinder(write)
        game = finder.get_or_add(GameInput(name))
        if finder.added:
            save_and_log(write, game, None)
        figures = {each: getattr(game, each) or edit.figures.get(each) for each in FIGURES}
        with _logged(write, game):
            _apply(write, game, BoxEdit(figures, edit.owners, {}, edit.new_expansions))
        return game, bool(finder.added)


def edit_box(game: Game, edit: BoxEdit, *, version: int | None = None, by: Actor) -> None:
    with writing(game.group, by, Role.MEMBER) as write:
        write.own(game)
        game = game.current
        if version not in (None, game.version) and _changes_figures(game, edit):
            players, minutes = box_of(game).player_counts or "not set", game.minutes or "not set"
            raise Conflict(
                f"Somebody else changed this game while you had it open. Players: {players}. "
                f"Minutes: {minutes}."
            )
        with _logged(write, game):
            _apply(write, game, edit)


def set_owned(game: Game, *, owned: bool, by: Actor) -> None:
    """Put the game on the actor's own shelf, or take it off."""
    edit_box(game, BoxEdit({}, {_player_of(by): owned}), by=by)


def vote(plan: Plan, game: Game, *, wanted: bool, by: Actor) -> None:
    """Cast or withdraw a vote. It is no result, so it is not logged."""
    with writing(plan.group, by, Role.MEMBER) as write:
        player = _player_of(by)
        write.own(plan, game, player)
        if not is_open(plan):
            raise Refused(f"Voting has closed: {plan} is {'off' if plan.is_cancelled else 'over'}.")
        game, player = game.current, player.current
        votes = Vote.objects.filter(plan=plan, game__in=family(game), player__in=family(player))
        if not wanted:
            votes.delete()
        elif not votes.exists():
            Vote.objects.create(group=write.group, plan=plan, game=game, player=player)


def _player_of(actor: Actor) -> Player:
    if actor.player is None:
        raise Refused("Claim your player first.")
    return actor.player


def _changes_figures(game: Game, edit: BoxEdit) -> bool:
    return any(getattr(game, name) != value for name, value in edit.figures.items())


def _apply(write: Write, game: Game, edit: BoxEdit) -> None:
    if _changes_figures(game, edit):
        for name, value in edit.figures.items():
            setattr(game, name, value)
        if game.most_players and (game.least_players or 1) > game.most_players:
            raise Refused(
                f"The most players cannot be below the fewest, which is {game.least_players}.",
                field="most_players",
            )
        game.version += 1
        game.save()
    for owner, owns in edit.owners.items():
        _set_copy(write, game, owner, owns=owns)
    for public_id, name in edit.renamed.items():
        _rename_expansion(game, public_id, name)
    known = set(expansions_of(game))
    for name in map(expansion_name, edit.new_expansions):
        if (key := name_key(name)) not in known:
            Expansion.objects.create(group=write.group, game=game, name=name, name_key=key)
            known.add(key)


def _set_copy(write: Write, game: Game, owner: Player | None, *, owns: bool) -> None:
    copies = Copy.objects.filter(game__in=family(game))
    if owner:
        write.own(owner)
        owner = owner.current
    copies = copies.filter(owner__in=family(owner)) if owner else copies.filter(owner=None)
    if not owns:
        copies.delete()
    elif not copies.exists():
        Copy.objects.create(group=write.group, game=game, owner=owner)


def _rename_expansion(game: Game, public_id: str, name: str) -> None:
    named, its_field = expansions_of(game), f"expansion_{public_id}"
    rows = next((rows for rows in named.values() if rows[0].public_id == public_id), None)
    if rows is None:
        return  # removed meanwhile
    expansions = Expansion.objects.filter(pk__in=[row.pk for row in rows])
    if name:
        name = expansion_name(name)
        if named.get(name_key(name), rows) is not rows:
            raise Refused(f"{game} already has an expansion called {name}.", field=its_field)
        expansions.update(name=name, name_key=name_key(name))
    elif uses := ExpansionUsed.objects.filter(expansion__in=rows).count():
        raise Refused(
            f"{rows[0]} was used in {counted(uses, 'play')}, so it stays.", field=its_field
        )
    else:
        expansions.delete()


@contextmanager
def _logged(write: Write, game: Game) -> Iterator[None]:
    before = _snapshot(game)
    yield
    if (after := _snapshot(game)) != before:
        subject = game.public_id
        write.log("shelf", "changed", activity=NIGHTS, subject=subject, before=before, after=after)


def _snapshot(game: Game) -> dict[str, Any]:
    box = box_of(game)
    return {
        "players": box.player_counts,
        "minutes": game.minutes,
        "owners": [owner.public_id for owner in box.owners],
        "is_the_groups": box.is_the_groups,
        "expansions": [rows[0].name for rows in expansions_of(game).values()],
    }
