"""Pasting for other people, and blocks copied out of a chat."""

import pytest
from django.core.exceptions import PermissionDenied

from dailies.models import DailyResult
from dailies.models.rules import ALWAYS
from dailies.senders import Stranger
from dailies.services.results import paste
from dailies.services.rules import set_line_up
from groups.access.actors import OPERATOR, Actor
from groups.imports.models import PLAYER, Alias, Batch
from groups.models import Membership, Player
from tests.dailies.factories import player, utc
from tests.helpers import board, column, text_of


@pytest.fixture(autouse=True)
def mum(group, time_machine):
    time_machine.move_to(utc("2026-06-10T17:00"), tick=False)
    set_line_up(group, ["wordle"], since=ALWAYS, by=OPERATOR)
    return player(group, "Mum")


def chat(*posts):
    return "\n".join(
        f"[10/06, 08:01] {name}: Wordle 1,817 {n}/6\n\n🟩🟩🟩🟩🟩" for name, n in posts
    )


def send(client, group, text, **more):
    return client.post(group.url("paste_results"), {"text": text, **more})


def questions(reply):
    return {field.label: field for field in reply.context["form"].questions}


def kept():
    return list(DailyResult.objects.order_by("pk").values_list("player__name", "figure"))


@pytest.mark.parametrize("is_retired", [False, True])
def test_the_picker_stays_on_the_player_chosen(group, as_admin, mum, is_retired):
    Player.objects.filter(pk=mum.pk).update(is_retired=is_retired)
    reply = send(as_admin, group, "Wordle 1,817 4/6", player=mum.public_id)
    by_hand = f"{group.url('enter_result')}?player={mum.public_id}"
    assert by_hand in reply.text
    for page in (reply, as_admin.get(by_hand)):
        assert f'<option value="{mum.public_id}" selected>' in page.text
    assert not reply.context["form"]["text"].value()


def test_an_admins_block_goes_to_its_senders_whoever_is_picked(group, as_admin):
    text = chat(("Mum", 3), ("ada", 3), ("Mum", 3)) + "\n[10/06, 08:09] Uncle Jo: Well done"
    reply = send(as_admin, group, text, player=player(group, "Gran").public_id)
    assert kept() == [("Mum", 3), ("Ada", 3)]
    assert questions(reply) == {}


def test_an_admin_with_no_player_need_pick_nobody_for_a_block(group, as_admin):
    Membership.objects.update(player=None)
    assert "Say whose result it is" in send(as_admin, group, "Wordle 1,817 4/6").text
    send(as_admin, group, chat(("Mum", 3)))
    assert kept() == [("Mum", 3)]


def test_a_members_block_saves_only_their_own(group, as_member):
    reply = send(as_member, group, chat(("Mum", 2), ("Mo", 5)))
    assert kept() == [("Mo", 5)]
    assert "What Mum sent was left out. Only an admin can" in text_of(reply)


def test_unknown_senders_are_asked_about_until_each_is_answered(group, as_admin, mum):
    text = chat(("Ada", 2), ("Mother", 3), ("Jo", 4), ("+44 7700 900123", 5))
    mother, jo, phone = questions(send(as_admin, group, text)).values()
    assert phone.label.startswith("Who is “Phone …123")
    assert kept() == [("Ada", 2)]

    answers = {mother.name: mum.public_id, phone.name: "leave-out"}
    again = questions(send(as_admin, group, text, **answers))
    assert [field.value() for field in again.values()] == [mum.public_id, None, "leave-out"]
    done = send(as_admin, group, text, **answers, **{jo.name: "add"})
    assert kept() == [("Ada", 2), ("Mum", 3), ("Jo", 4)]
    assert questions(done) == {}


def test_a_member_is_asked_whether_it_is_them_and_the_answer_is_proposed_next_time(
    group, member, as_member, mum
):
    [question] = questions(send(as_member, group, chat(("Mo Salah", 3)))).values()
    for answer in (mum.public_id, "add"):
        assert (
            send(as_member, group, chat(("Mo Salah", 3)), **{question.name: answer})
            .context["form"]
            .errors
        )
    assert kept() == []
    send(as_member, group, chat(("Mo Salah", 3)), **{question.name: member.player.public_id})
    [again] = questions(send(as_member, group, chat(("Mo Salah", 4)))).values()
    assert again.value() == member.player.public_id
    assert kept() == [("Mo", 3)]


def test_a_member_can_neither_add_a_sender_nor_vouch(group, member):
    for how in ({"answers": {"Jo": Stranger.ADD}}, {"on_the_day": True}):
        with pytest.raises(PermissionDenied):
            paste(group, member.player, chat(("Jo", 3)), **how, by=Actor.of(member))


def test_a_result_above_the_first_stamp_is_asked_about(group, as_admin):
    reply = send(as_admin, group, "Wordle 1,817 2/6\n" + chat(("Mum", 3)))
    assert list(questions(reply)) == ["Whose is the result above the first name?"]
    assert kept() == [("Mum", 3)]


def test_a_name_matched_in_an_import_is_known(group, as_admin, mum):
    batch = Batch.objects.create(group=group)
    Alias.objects.create(group=group, batch=batch, kind=PLAYER, key="mother", player=mum)
    send(as_admin, group, chat(("Mother", 3)))
    assert kept() == [("Mum", 3)]


def test_an_impossible_result_names_its_sender(group, as_admin):
    assert "Mum: Wordle cannot be solved with 9" in text_of(send(as_admin, group, chat(("Mum", 9))))


def test_an_admin_can_vouch_for_yesterdays_block(group, as_admin, time_machine):
    yesterday = group.today()
    time_machine.move_to(utc("2026-06-11T08:00"))
    send(as_admin, group, chat(("Mum", 3)), on_the_day="on")
    assert column(board(group, "day", yesterday), "total") == {"Mum": 10}


@pytest.mark.parametrize("beside", ["", "Wordle 1,817 4/6\n\n"])
def test_a_result_that_cannot_be_read_is_named(group, as_member, beside):
    reply = send(as_member, group, f"{beside}Pips #200 Easy 🟢\n0:45")
    assert "a result for Pips, whose share text is not supported" in text_of(reply)


@pytest.mark.parametrize(
    "heading",
    [
        "{}, [10/06/2026 08:01]\n",
        "{}, [Jun 10, 2026 at 8:01\u202fAM]\r\n",
        "[08:01] {}: ",
        "[8:01 AM]{}: ",
        "{} — Today at 08:01\n",
        "{} — 08:01\r\n",
        "{} — 10/06/2026 8:01 AM\nGood morning\n",
        "{}  8:01 AM\n",
        "{}  08:01\n",
        "{}\n  8:01 AM\n",
        "{}: ",
        "{}: phew! ",
        "{}:\n",
    ],
)
def test_a_block_from_another_chat_goes_to_its_senders(group, as_admin, heading):
    posts = [("Di", 2), ("Mum", 3), ("Ada", 4)]
    text = "\n".join(f"{heading.format(who)}Wordle 1,817 {n}/6\n\n🟩🟩🟩🟩🟩" for who, n in posts)
    assert list(questions(send(as_admin, group, text))) == ["Who is “Di”?"]
    assert kept() == [("Mum", 3), ("Ada", 4)]


def test_bare_names_are_senders_if_one_is_a_player_or_there_are_several(group, as_admin):
    send(as_admin, group, "mum: Wordle 1,817 3/6")
    reply = send(as_admin, group, "Di: Wordle 1,817 3/6\nJo: Wordle 1,817 3/6")
    assert list(questions(reply)) == ["Who is “Di”?", "Who is “Jo”?"]
    assert kept() == [("Mum", 3)]


@pytest.mark.parametrize(
    ("text", "figures"),
    [
        ("Today: Wordle 1,817 3/6", [3]),
        ("Phew: Wordle 1,817 3/6\nNote: that was hard", [3]),
        ("Yesterday: Wordle 1,816 4/6\nToday: Wordle 1,817 3/6", [4, 3]),
        ("Wordle 1,817 3/6\nI was done by 8:01 AM", [3]),
        ("Wordle 1,817 3/6\nWordle 1,817 3/6", [3]),
        ("Queens #700\n10:45 👑\nFirst 👑s: 🟦 🟨 🟩\nlnkd.in/queens", [645]),
    ],
)
def test_talk_around_a_share_is_no_sender(group, as_member, text, figures):
    send(as_member, group, text)
    assert kept() == [("Mo", figure) for figure in figures]


def test_two_results_for_one_puzzle_and_day_are_asked_about(group, as_member):
    text = "Wordle 1,817 3/6\n\nWordle 1,817 5/6"
    reply = send(as_member, group, text)
    assert "2 different results for Wordle on 10 June 2026" in text_of(reply)
    assert (kept(), reply.context["form"]["text"].value()) == ([], text)
    send(as_member, group, text, confirmed="", warnings_key=reply.context["form"].warnings_key)
    assert kept() == [("Mo", 3), ("Mo", 5)]
