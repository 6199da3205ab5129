import pytest

from scoring.badges import BADGES, BY_SLUG, FAMILIES, PATRON


def test_the_families_have_their_milestones():
    assert {f.slug: [badge.milestone for badge in f.badges] for f in FAMILIES} == {
        "plays": [1, 10, 50, 250],
        "wins": [1, 25, 100],
        "streak": [3, 5, 8],
        "games": [5, 20, 50],
        "nights": [5, 25, 100],
        "upsets": [1, 10, 25],
        "champion": [1, 5],
        "seasons": [1, 3],
        "spoon": [5, 25],
    }


def test_metals_go_by_step():
    assert [(badge.slug, badge.step, badge.metal) for badge in FAMILIES[0].badges] == [
        ("plays-1", 1, "bronze"),
        ("plays-10", 2, "silver"),
        ("plays-50", 3, "gold"),
        ("plays-250", 4, "platinum"),
    ]


def test_the_patron_medal_cannot_be_earned_and_shares_no_metal():
    assert BY_SLUG["patron"] is PATRON
    assert PATRON.metal not in {badge.metal for badge in BADGES}


def test_names_differ_and_descriptions_give_the_milestone():
    assert len({badge.name for badge in BY_SLUG.values()}) == 26
    assert all(f" {b.milestone} " in b.description for b in BADGES if b.milestone > 1)


@pytest.mark.parametrize(("count", "milestone"), [(0, 1), (1, 10), (9, 10), (10, 50), (249, 250)])
def test_the_next_badge_is_the_first_not_reached(count, milestone):
    assert FAMILIES[0].next_badge(count).milestone == milestone


def test_a_finished_family_has_no_next_badge():
    assert FAMILIES[0].next_badge(250) is None
