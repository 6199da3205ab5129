import datetime as dt

from django.urls import path, register_converter

from groups.views import (
    downloads,
    flags,
    group,
    joining,
    members,
    personal_links,
    players,
    results,
    site,
    streams,
    trials,
)


class DateConverter:
    regex = r"[0-8]\d{3}-\d{2}-\d{2}"  # short of the year 9999, whose next day does not exist

    def to_python(self, value: str) -> dt.date:
        return dt.date.fromisoformat(value)

    def to_url(self, value: dt.date | str) -> str:
        return str(value)


register_converter(DateConverter, "date")

site_wide = [
    path("", site.front, name="front"),
    path("account/", site.account, name="account"),
    # In place of allauth's, which drops an unverified address before the new one is confirmed.
    path("accounts/email/", site.change_email, name="change_email"),
    path("accounts/password/set/", site.set_password, name="set_password"),
    path("account/password/", site.add_password, name="add_password"),
    path("account/delete/", site.delete_account, name="delete_account"),
    path("start/", site.start, name="start"),
    path("join/<slug:secret>/", joining.join, name="join"),
    path("hello/<slug:secret>/", personal_links.use, name="use_personal_link"),
    path("try/", trials.start, name="start_trial"),
]

inside_a_group = [
    path("", group.home, name="home"),
    path("home/", group.fresh_home, name="fresh_home"),
    path("waiting/", group.waiting_count, name="waiting_count"),
    path("card.png", group.card, name="group_card"),
    path("more/", group.more, name="more"),
    path("progress/", group.progress, name="progress"),
    path("stream/", streams.stream, name="stream"),
    path("log/", group.log, name="log"),
    path("settings/", group.settings, name="settings"),
    path("close/", group.close, name="close"),
    path("keep/", trials.keep, name="keep_trial"),
    path("players/", players.index, name="players"),
    path("players/add/", players.add, name="add_players"),
    path("players/<slug:player_id>/", players.player, name="player"),
    path("players/<slug:player_id>/edit/", players.edit, name="edit_player"),
    path("players/<slug:player_id>/piece/", players.piece, name="choose_piece"),
    path("players/<slug:player_id>/delete/", players.delete, name="delete_player"),
    path("players/<slug:player_id>/merge/", players.merge, name="merge_player"),
    path("players/<slug:player_id>/unmerge/", players.unmerge, name="unmerge_player"),
    path("players/<slug:player_id>/release/", members.release, name="release_player"),
    path("members/", members.index, name="members"),
    path("members/<slug:member_id>/", members.member, name="member"),
    path("claim/", members.claim, name="claim"),
    path("leave/", members.leave, name="leave"),
    path("invite/", members.invite, name="invite"),
    path("invite/revoke/", members.revoke_invite, name="revoke_invite"),
    path("invite/links/", personal_links.index, name="personal_links"),
    path("invite/links/<slug:player_id>/", personal_links.make, name="personal_link"),
    path(
        "invite/links/<slug:player_id>/revoke/", personal_links.revoke, name="revoke_personal_link"
    ),
    path("results/<slug:kind>/<slug:result_id>/delete/", results.delete, name="delete_result"),
    path("results/<slug:kind>/<slug:result_id>/restore/", results.restore, name="restore_result"),
    path("results/<slug:kind>/<slug:result_id>/flag/", flags.flag, name="flag_result"),
    path("downloads/", downloads.index, name="downloads"),
    path("downloads/boards/<slug:name>.csv", downloads.board, name="download_board"),
    path("downloads/boards/<date:date>/<slug:name>.csv", downloads.board, name="download_board_on"),
    path("downloads/results/<slug:name>.csv", downloads.results, name="download_results"),
    path("downloads/group.json", downloads.everything, name="download_group"),
    path("flags/", flags.index, name="flags"),
    path("flags/<slug:flag_id>/", flags.settle, name="settle_flag"),
]
