"""Plays and games in the change log."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django.contrib.humanize.templatetags.humanize import ordinal

from groups.activities import Description
from groups.models import Change, Group
from groups.names import guest_label
from groups.nights.models import SCORINGS, Game
from groups.ui.wording import counted, listed
from groups.writes.change_log import deleted_names, logged_day, player_names, with_sides


def describe(group: Group, changes: Sequence[Change]) -> list[Description]:
    plays = [side for c in changes if c.kind == "play" for side in (c.before, c.after) if side]
    players = player_names(seat["player"] for play in plays for seat in play["seats"])
    wanted = {play["game"] for play in plays} | {change.subject for change in changes}
    wanted |= {
        change.after["into"] for change in changes if change.after and "into" in change.after
    }
    games = dict(Game.objects.filter(public_id__in=wanted).values_list("public_id", "name"))
    deleted = deleted_names("game", wanted - games.keys())
    games |= deleted

    def one(change: Change) -> Description:
        if (change.kind, change.verb) == ("game", "deleted"):
            return Description(f"deleted the game {games[change.subject]}")
        url = "" if change.subject in deleted else group.url(change.kind, change.subject)
        if change.after and "into" in change.after:
            verb = "merged" if change.verb == "merged" else "undid the merge of"
            return Description(
                f"{verb} {games[change.subject]} into {games[change.after['into']]}", url
            )
        if change.kind == "game":
            text = f"{change.verb} the game {games[change.subject]}"
            return with_sides(text, change, _game_lines, url)
        text = f"{change.verb} {_title(change.after or change.before, games)}"
        return with_sides(text, change, partial(_play_lines, games=games, players=players), url)

    return [one(change) for change in changes]


def _title(play: Any, games: Mapping[str, str]) -> str:
    return f"{games[play['game']]} on {logged_day(play['date'])}"


def _play_lines(play: Any, games: Mapping[str, str], players: Mapping[str, str]) -> list[str]:
    if "position" in play:
        return [f"The night's {ordinal(play['position'])} play"]
    lines = [
        _title(play, games),
        SCORINGS[play["scoring"]] + ("" if play["rated"] else ", unrated"),
    ]
    if play.get("summed"):
        lines.append("Team-mates' scores are added up")
    for seat in sorted(play["seats"], key=lambda seat: seat["place"] or 0):
        name = players[seat["player"]] if seat["player"] else guest_label(seat["guest_name"])
        place = f"{ordinal(seat['place'])} " if seat["place"] else ""
        team = f" (team {seat['team']})" if seat["team"] else ""
        score = "" if seat["score"] is None else f", {seat['score']}"
        role = f", as {seat['role']}" if "role" in seat else ""
        started = ", went first" if "started" in seat else ""
        lines.append(f"{place}{name}{team}{score}{role}{started}")
    details = {
        "Place": play.get("location"),
        "Length": "minutes" in play and counted(play["minutes"], "minute"),
        "Variant": play.get("variant"),
        "Expansions": listed(play.get("expansions", ())),
        "Note": play["note"],
    }
    return lines + [f"{label}: {detail}" for label, detail in details.items() if detail]


def _game_lines(game: Any) -> list[str]:
    return [
        game["name"],
        f"Complexity {game['complexity']}",
        f"Points per player: {game['points_per_player']}",
        SCORINGS[game["scoring"]],
    ]
