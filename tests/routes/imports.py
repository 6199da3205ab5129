from groups.access.actors import Actor
from groups.imports import drafts
from groups.imports.files import File
from groups.imports.models import Batch
from groups.imports.options import Options
from groups.imports.services import import_files
from groups.models import Role
from tests.routes import Route

SHEET = b"date,game,player,score\n2025-01-08,Hive,Membr,2\n2025-01-08,Hive,Ivy,1\n"
UNDATED = b"game,player,score\nHive,Ivy,2\nHive,Jo,1\n"


def of_draft(method="get", *, of_file=False):
    def args(world):
        return [world.draft.public_id, *([world.upload.public_id] if of_file else [])]

    return Route(Role.ADMIN, args, owned=True, method=method)


ROUTES = {
    "import": Route(Role.ADMIN),
    "import_template": Route(Role.ADMIN, lambda world: ["nights"]),
    "import_detail": of_draft(),
    "import_progress": Route(Role.ADMIN, lambda world: [world.draft.public_id]),
    "import_undo": Route(Role.ADMIN, lambda world: [world.batch.public_id], owned=True),
    "import_add_files": of_draft("post"),
    "import_questions": of_draft(of_file=True),
    "import_remove_file": of_draft("post", of_file=True),
    "import_players": of_draft(),
    "import_games": of_draft(),
    "import_guests": of_draft("post"),
    "import_check": of_draft("post"),
    "import_confirm": of_draft("post"),
    "import_cancel": Route(Role.ADMIN, lambda world: [world.draft.public_id], method="post"),
}


def add_batch(world):
    by = Actor.of(world.members[Role.ADMIN])
    empty = File("empty.csv", b"date,game,player,score\n")
    import_files(world.group, [empty], Options(), by=by)
    return by


def populate(world):
    by = add_batch(world)
    world.batch = Batch.objects.latest("pk")
    files = [File("plays.csv", SHEET), File("undated.csv", UNDATED)]
    world.draft = drafts.begin(world.group, files, form_token="first", by=by)
    world.upload = world.draft.uploads.latest("pk")


def grow(world):
    by = add_batch(world)
    drafts.add_files(world.draft, [File("more.csv", SHEET.replace(b"Ivy", b"Kit"))], by=by)
    drafts.begin(world.group, [File("plays.csv", SHEET)], form_token="second", by=by)
