from groups.derived import Rewrite
from ladders.models import Outcome
from tests.groups.nights.factories import play

KEYS, FIGURES = ["play", "player"], ["number", "rating_before", "change", "units"]


def test_rows_are_changed_in_place_added_and_removed(group):
    first = play(group, "Ann Bo Cy")
    ann, bo, cy = Outcome.objects.order_by("-change").values_list(*KEYS, *FIGURES, "pk")
    Outcome.objects.create(group=group, play=first, player_id=ann[1], **dict.fromkeys(FIGURES, 0))
    wanted = {ann[:2]: ann[2:6], bo[:2]: (7, -3, -20, 10**12), (first.pk + 1, cy[1]): cy[2:6]}

    rewrite = Rewrite.in_place(group, Outcome.objects.order_by("pk"), KEYS, FIGURES, dict(wanted))
    assert str(rewrite) == "outcomes: 3 wrong, 1 missing"
    rewrite.apply()

    stored = list(Outcome.objects.values_list(*KEYS, *FIGURES))
    assert sorted(stored) == sorted(key + figures for key, figures in wanted.items())
    assert Outcome.objects.filter(pk__in=[ann[-1], bo[-1]]).count() == 2
