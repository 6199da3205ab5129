"""Who is told that a flag has been settled."""

from groups.access.actors import OPERATOR, Actor
from groups.services import flags
from groups.writes.results import delete_result
from tests.groups.nights.factories import play


def test_a_settled_flag_goes_to_whoever_raised_it_unless_they_settled_it(
    group, member, admin, mo, ada, clock
):
    wrong = play(group)
    raised = [flags.raise_flag(wrong, "Wrong", by=Actor.of(each)) for each in (member, admin)]
    delete_result(wrong, by=OPERATOR)
    for flag in raised * 2:
        flags.settle_flag(flag, "It never happened.", by=Actor.of(admin))
    clock.send()
    [shown] = mo.take()
    assert "won by Ann (now deleted).\nThe answer: It never happened." in shown["body"]
    assert ada.titles() == []
