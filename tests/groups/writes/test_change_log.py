from groups.access.actors import OPERATOR
from groups.models import Role
from groups.nights.inputs import GameInput, PlayInput, SeatInput
from groups.nights.services.plays import correct_play, record_play
from groups.queries import change_log
from groups.services import flags, members
from groups.services.accounts import delete_account
from groups.writes.change_log import with_descriptions
from scoring.plays import Entry, Scoring
from tests.factories import MembershipFactory
from tests.groups.nights.factories import play
from tests.helpers import import_text, text_of


def test_a_new_winner_among_guests_shows_as_a_change(group):
    def play_input(*guests):
        seats = (SeatInput(None, Entry(place=n), guest_name=g) for n, g in enumerate(guests, 1))
        return PlayInput(
            where="",
            date=group.today(),
            game=GameInput("Azul"),
            seats=tuple(seats),
            scoring=Scoring.PLACES,
        )

    saved = record_play(group, play_input("Ann", "Bo"), by=OPERATOR)
    correct_play(saved, play_input("Bo", "Ann"), version=None, by=OPERATOR)
    [(_, words)] = with_descriptions(group, change_log()[:1])
    assert words.before[2:] == ["1st Guest (Ann)", "2nd Guest (Bo)"]
    assert words.after[2:] == ["1st Guest (Bo)", "2nd Guest (Ann)"]


def test_a_member_with_no_player_is_named_until_their_account_goes(group, as_admin):
    joined = MembershipFactory(group=group, player=None, user__email="sam@example.com")
    members.change_role(joined, Role.ADMIN, by=OPERATOR)
    members.remove(joined, by=OPERATOR)
    log = text_of(as_admin.get(group.url("log")))
    assert "changed the role of sam (no player) to admin" in log
    assert "removed sam (no player)" in log
    delete_account(joined.user, anonymous=True)
    assert "removed somebody (no player)" in text_of(as_admin.get(group.url("log")))


def test_a_settled_flag_names_and_links_its_result(group, as_member):
    saved = play(group, "Ann Bo")
    flags.settle_flag(flags.raise_flag(saved, "Bo won", by=OPERATOR), "No.", by=OPERATOR)
    page = as_member.get(group.url("log"))
    assert f"settled the flag “Bo won”. No. About {saved}, won by Ann" in text_of(page)
    assert f'<a href="{saved.get_absolute_url()}">settled' in page.text


def test_a_name_taken_off_leaves_the_names_of_imported_files(group, member, as_admin):
    import_text(group, "date,winner,loser\n2026-01-05,Mo,Bo\n", name="Monday mo_v_Bo.csv")
    delete_account(member.user, anonymous=True)
    for route in ("log", "import"):
        assert "Monday someone_v_Bo.csv" in text_of(as_admin.get(group.url(route)))
