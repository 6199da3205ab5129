from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command


def test_an_address_gains_its_hash_once_the_files_are_collected(settings, tmp_path):
    (tmp_path / "source" / "js").mkdir(parents=True)
    (tmp_path / "source" / "a.css").write_text("b {}")
    (tmp_path / "source" / "js/a.js").write_text('import { b } from "./b.js";\n')
    (tmp_path / "source" / "js/b.js").write_text("export const b = 1;\n")
    settings.STORAGES = {"staticfiles": {"BACKEND": "config.storage.StaticStorage"}}
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    settings.STATICFILES_DIRS, settings.STATIC_ROOT = [tmp_path / "source"], tmp_path / "static"
    assert staticfiles_storage.url("a.css") == "/static/a.css"
    call_command("collectstatic", interactive=False, verbosity=0)
    [hashed] = (tmp_path / "static").glob("a.*.css")
    assert staticfiles_storage.url("a.css") == f"/static/{hashed.name}"
    [importer], [imported] = ((tmp_path / "static").glob(f"js/{name}.*.js") for name in "ab")
    assert f'"./{imported.name}"' in importer.read_text()
