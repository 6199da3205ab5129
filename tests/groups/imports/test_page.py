import datetime as dt

import pytest
from django.utils import timezone

from groups.imports import drafts, forms
from groups.imports.jobs import resume_imports
from groups.imports.models import Batch, Content, Draft, Name, Upload
from groups.models import Change, Player
from groups.nights.models import Game, Play, Seat
from tests.groups.imports.import_page import as_files, plays_csv
from tests.groups.nights.test_importing import bgstats
from tests.helpers import board, column, text_of

UNDATED = "game,player,score\nAzul,Ann,2\nAzul,Bo,1"


def test_a_preview_saves_nothing_and_the_import_does_what_it_said(import_page, group):
    import_page.bring(plays_csv("Ann Bo"))
    preview = import_page.upload(
        plays_csv("Ann Bo", "Cy Ann") + "\nTotal,,,4", bgstats([(1, 60, 50)])
    )
    assert "This will add 2 plays" in preview
    assert "To add 1 play Already here 1 Skipped 1" in preview
    assert "Row 6: it sums up the rows above" in preview
    assert (Play.objects.count(), Player.objects.filter(name="Cy").count()) == (1, 0)

    assert "2 plays added. 1 new player." in import_page.confirm()
    assert column(board(group, "league", dt.date(2026, 1, 1)), "plays") == {
        "Ann": 3,
        "Bo": 2,
        "Cy": 1,
    }
    assert not any(model.objects.exists() for model in (Draft, Upload, Content, Name))
    assert "1.csv and 2.csv 2 plays" in text_of(import_page.client.get(group.url("import")))
    assert "Ada imported 2 plays from 1.csv and 2.csv" in text_of(
        import_page.client.get(group.url("log"))
    )


def test_a_file_that_repeats_another_is_previewed_as_already_here(import_page):
    assert "This will add 1 play ." in import_page.upload(plays_csv("Ann Bo"), plays_csv("Ann Bo"))


def test_double_taps_upload_once_and_import_once(import_page):
    import_page.upload(plays_csv("Ann Bo"), form_token="same")
    import_page.upload(plays_csv("Ann Bo"), form_token="same")
    assert Draft.objects.count() == 1
    tap = {"version": import_page.version()}
    assert import_page.post("confirm/", tap) == import_page.post("confirm/", tap)
    assert (Batch.objects.count(), Change.objects.filter(kind="import").count()) == (1, 1)


def test_only_what_was_previewed_can_be_confirmed(import_page):
    import_page.upload(plays_csv("Ann Bo"))
    stale = {"version": import_page.version()}
    assert "will add 2 plays" in import_page.post(
        "files/", {"uploads": as_files([plays_csv("Cy Di")])}
    )
    assert "changed since that preview" in import_page.post("confirm/", stale)
    assert not Play.objects.exists()


def test_each_file_gets_its_own_questions(import_page):
    slashes = "date,game,player,place\n03/04/2026,Go,Ann,1\n03/04/2026,Go,Bo,2"
    preview = import_page.upload(slashes, slashes, "player,score\nAnn,2\nBo,1")
    assert "3 files cannot be imported yet" in preview
    assert 'name="version"' not in import_page.client.get(import_page.url).text

    assert "required" in import_page.answer("1.csv")
    assert "How to read 2.csv" in import_page.answer("1.csv", date_order="dmy")
    import_page.answer("2.csv", date_order="mdy")
    columns = {"column_0": "player", "column_1": "score"}
    answers = {"date": "2026-02-01", "game": "Hive", **columns}
    for _ in range(3):
        if "Read it this way" not in import_page.answer("3.csv", **answers):
            break
    import_page.confirm()
    assert [str(play) for play in Play.objects.order_by("date")] == [
        "Hive on 1 February 2026",
        "Go on 4 March 2026",
        "Go on 3 April 2026",
    ]


def test_one_answer_can_serve_every_file_that_asks(import_page):
    import_page.upload(UNDATED, UNDATED.replace("Azul", "Go"))
    assert "will add 2 plays" in import_page.answer("1.csv", date="2026-02-01", for_all="on")


def test_unfamiliar_columns_are_shown_with_samples_and_mapped(import_page):
    import_page.upload("Pvm,Peli,Pelaaja,Pisteet\n2026-01-08,Azul,Ann,7\n2026-01-08,Azul,Bo,9")
    assert "Pelaaja Ann · Bo" in import_page.read(f"files/{Upload.objects.get().public_id}/")
    roles = {"column_0": "date", "column_1": "game", "column_3": "score"}
    assert "No column says who played" in import_page.answer("1.csv", **roles)
    assert "will add 1 play" in import_page.answer("1.csv", **roles, column_2="player")
    import_page.confirm()
    assert Seat.objects.get(place=1).name == "Bo"


def test_a_bad_file_is_named_and_can_be_taken_out(import_page):
    future = plays_csv("Cy Di") + "\n2999-01-01,Azul,Ann,1"
    preview = import_page.upload(future, plays_csv("Ann Bo"), "")
    assert "row 4: 1 January 2999 is in the future" in preview
    assert "The file is empty" in preview
    for upload in Upload.objects.exclude(problem=""):
        import_page.post(f"files/{upload.public_id}/remove/")
    assert "1 play added. 2 new players." in import_page.confirm()


def test_files_are_deleted_when_cancelled_taken_out_or_abandoned(import_page):
    import_page.upload(plays_csv("Ann Bo"))
    assert import_page.post("cancel/") == import_page.post("cancel/")
    import_page.upload(plays_csv("Ann Bo"))
    import_page.post(f"files/{Upload.objects.get().public_id}/remove/")
    assert not Draft.objects.exists()
    import_page.upload(plays_csv("Ann Bo"))
    resume_imports(timezone.now() + dt.timedelta(hours=23))
    assert Content.objects.count() == 1
    resume_imports(timezone.now() + dt.timedelta(hours=25))
    assert not any(model.objects.exists() for model in (Draft, Content, Name, Play, Game))


@pytest.mark.parametrize(
    ("module", "limit", "message"),
    [
        (forms, "MAX_BYTES", "1.csv is larger than"),
        (drafts, "MAX_FILES", "One import takes up to"),
        (drafts, "MAX_DRAFTS", "Finish or cancel one"),
    ],
)
def test_too_much_is_refused_clearly(import_page, group, monkeypatch, module, limit, message):
    monkeypatch.setattr(module, limit, 0)
    data = {"uploads": as_files([UNDATED]), "token": "t"}
    assert message in text_of(import_page.client.post(group.url("import"), data))
    assert not Draft.objects.exists()


def test_every_template_imports_as_it_stands(import_page, group):
    for activity in group.activities:
        template = import_page.client.get(group.url("import_template", activity))
        assert "This will add" in import_page.upload(template.text), activity
