"""Fills in games' player counts and lengths, and adds the copies that a file's owner has."""

from collections.abc import Sequence

from groups.models import Player
from groups.nights.filling_in.filling import COPIES, GAMES, Filling, Updates
from groups.nights.inputs import BoxInput
from groups.nights.models import Copy, Game
from groups.ui.wording import counted

BOX_DETAILS = ("least_players", "most_players", "minutes")


def fill_in_shelf(filling: Filling, boxes: Sequence[BoxInput], owner_name: str) -> list[str]:
    """Returns notes for the report. A box whose game is not here is passed over."""
    found = [(game, box) for box in boxes if (game := filling.find_game(box.game))]
    notes = []
    if filled := _fill_in_boxes(filling, found):
        notes.append(f"Player counts or a length for {counted(filled, 'game')}.")
    if owned := list(dict.fromkeys(game for game, box in found if box.is_owned)):
        owner = filling.find_player(owner_name) if owner_name else None
        if added := _add_copies(filling, owned, owner):
            notes.append(f"{counted(added, 'game')} marked as owned by {owner or 'the group'}.")
    return notes


def _fill_in_boxes(filling: Filling, found: Sequence[tuple[Game, BoxInput]]) -> int:
    updates, changed = Updates(), set()
    for game, box in found:
        blanks = [name for name in BOX_DETAILS if getattr(game, name) is None]
        least, most = game.least_players or box.least_players, game.most_players or box.most_players
        if least and most and least > most:
            blanks = [name for name in blanks if name == "minutes"]
        if filled := {name: getattr(box, name) for name in blanks if getattr(box, name)}:
            for name, value in filled.items():
                setattr(game, name, value)
                updates.set(Game, game.pk, name, value)
            filling.note(GAMES, {"game": game.public_id, **filled})
            changed.add(game.pk)
    for pk in changed:
        updates.next_version(Game, pk)
    updates.save()
    return len(changed)


def _add_copies(filling: Filling, games: Sequence[Game], owner: Player | None) -> int:
    """With no owner, a game that has any copy gets no other: it may since have been given one."""
    copies = Copy.objects.filter(owner=owner) if owner else Copy.objects.all()
    had = set(copies.values_list("game", flat=True))
    added = Copy.objects.bulk_create(
        Copy(group_id=game.group_id, game=game, owner=owner) for game in games if game.pk not in had
    )
    for copy in added:
        filling.note(COPIES, {"game": copy.game.public_id, "owner": owner and owner.public_id})
    return len(added)
