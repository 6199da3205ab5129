import pytest

from groups.access.actors import OPERATOR
from groups.imports.models import Alias, Name
from groups.imports.suggestions import Suggester
from groups.models import Merge, Player
from groups.nights.models import Game, Play, Seat
from groups.services.merges import PlayerMerging
from groups.services.renaming import edit_player
from tests.groups.imports.import_page import plays_csv
from tests.helpers import command, import_text


def tables():
    plays = Play.objects.order_by("date", "order")
    return [", ".join(seat.name for seat in play.seat_list()) for play in plays]


@pytest.mark.parametrize(
    ("name", "offered"),
    [
        ("Zoe", ["Zoë"]),
        ("Sam", ["Samantha"]),
        ("Jonathon", ["Jonathan"]),
        ("Catan", ["The Settlers of Catan"]),
        ("Player 13", []),
        ("Tim", []),
        ("Ulla", []),
        ("🎲", []),
    ],
)
def test_other_spellings_are_suggested(name, offered):
    here = [
        "Zoë",
        "Samantha",
        "Jonathan",
        "The Settlers of Catan",
        "Player 12",
        "Tom",
        "Quilla",
        "🃏",
    ]
    assert Suggester(here).like(name) == offered


def test_a_suggestion_is_offered_but_never_taken_unasked(import_page):
    assert "1 to look at" in import_page.upload(plays_csv("Adah Bo"))
    assert "Adah 1 result New Ada Guest" in import_page.read("players/")
    name = Name.objects.get(name="Adah")
    assert "1 new, 1 matched" in import_page.post("players/", {name.public_id: "=Ada"})
    import_page.confirm()
    assert tables() == ["Ada, Bo"]


def test_choices_are_remembered_by_the_page_and_the_command_and_double_nothing(
    import_page, tmp_path
):
    import_page.bring(plays_csv("Ann Bo", game="Catan"))
    import_page.upload(plays_csv("Annie Zed Bo", game="Siedler"))
    import_page.choose(Annie="ann", Zed="guest")
    import_page.choose("game", Siedler="Catan")
    import_page.confirm()

    file = tmp_path / "later.csv"
    file.write_text(plays_csv("Annie Zed Bo", "Zed ANNIE", game="Siedler"))
    assert "(2 as chosen before)" in import_page.upload(file.read_text())
    said = command("import_results", "club", file)
    assert "1 play added, 1 already here" in said
    assert "Zed is a guest" in said
    assert tables() == ["Ann, Bo", "Ann, Guest (Zed), Bo", "Guest (Zed), Ann"]
    assert [game.name for game in Game.objects.all()] == ["Catan"]


def test_a_remembered_choice_can_be_changed_without_doubling_earlier_plays(import_page):
    import_page.upload(plays_csv("Zed Bo"))
    import_page.choose(Zed="guest")
    import_page.confirm()
    import_page.upload(plays_csv("Zed Bo", "Bo Zed"))
    import_page.choose(Zed="keep")
    import_page.confirm()
    assert tables() == ["Guest (Zed), Bo", "Bo, Zed"]
    assert not Alias.objects.exists()


def test_a_remembered_name_follows_a_merge_and_its_undoing(import_page, group):
    import_page.upload(plays_csv("Annie Bo"))
    import_page.choose(Annie="Ann")
    import_page.confirm()
    ann, ada = Player.objects.get(name="Ann"), Player.objects.get(name="Ada")
    PlayerMerging().merge(ann, ada, by=OPERATOR)
    import_text(group, plays_csv("Annie Cy"))
    PlayerMerging().undo(Merge.objects.get(), by=OPERATOR)
    import_text(group, plays_csv("Annie Di"))
    assert tables() == ["Ann, Bo", "Ada, Cy", "Ann, Di"]


def test_a_rename_before_the_import_is_made_is_followed(import_page, admin):
    import_page.upload(plays_csv("Adah Bo"))
    import_page.choose(Adah="Ada")
    edit_player(admin.player, name="Lovelace", is_retired=False, was_called="Ada", by=OPERATOR)
    import_page.confirm()
    assert tables() == ["Lovelace, Bo"]


@pytest.mark.parametrize("choices", [{"Bob": "Rob", "Rob": "Bert"}, {"Bob": "Rob", "Rob": "Bob"}])
def test_new_names_matched_in_a_chain_or_a_ring_are_one_player(import_page, choices):
    import_page.upload(plays_csv("Bob Ada", "Rob Ada"))
    import_page.choose(**choices)
    import_page.confirm()
    assert Player.objects.count() == 2
    assert len(set(tables())) == 1


def test_matching_two_at_one_table_is_refused_and_can_be_put_right(import_page):
    import_page.upload(plays_csv("Ann Bo", "Cy Di"))
    assert "Ann is in this play twice" in import_page.choose(Bo="Ann")
    assert "cannot be blank" in import_page.choose(Bo="")
    assert "will add 2 plays" in import_page.choose(Bo="keep", Di="guest")


def test_those_who_rarely_played_can_be_made_guests_at_once(import_page):
    import_page.upload(plays_csv("Ann Bo", "Ann Cy Ada", "Ann Di", "Dee Ann"))
    import_page.choose(Dee="Di")
    import_page.post("guests/", {"fewer_than": 2})
    import_page.confirm()
    assert tables() == ["Ann, Guest (Bo)", "Ann, Guest (Cy), Ada", "Ann, Di", "Di, Ann"]


def test_a_long_list_is_matched_a_page_at_a_time(import_page):
    import_page.upload(plays_csv(" ".join(f"P{n}" for n in range(90))))
    for page in (1, 2, 3):
        names = (
            import_page.client.get(f"{import_page.url}players/?page={page}").context["form"].names
        )
        import_page.post(
            f"players/?page={page}", {n.public_id: "guest" for n in names[1:]} | {"page": 2}
        )
    assert "out of date" in import_page.read()
    import_page.post("check/")
    import_page.confirm()
    assert Seat.objects.exclude(player=None).count() == 3
    assert Seat.objects.count() == 90
