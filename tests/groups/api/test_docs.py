import json
import os
import re
import shutil
import subprocess

import pytest
from django.test import Client

from tests.factories import GroupFactory
from tests.groups.api.calling import writer
from tests.processes import ROOT

needs_curl = pytest.mark.skipif(not shutil.which("curl"), reason="curl was not found")


def run(script, **variables):
    environment = {"PATH": os.environ["PATH"], **variables}
    done = subprocess.run(["sh", "-ec", script], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout) if done.stdout else None


def includes(got, shown):
    """The manual leaves out some fields, and writes “…” for a value that varies."""
    if isinstance(shown, dict):
        return all(includes(got[key], value) for key, value in shown.items())
    if isinstance(shown, list):
        return len(got) == len(shown) and all(map(includes, got, shown))
    return shown in ("…", got)


@needs_curl
def test_the_manuals_examples_give_the_answers_it_shows(live_server):
    group = GroupFactory(slug="club")
    variables = {"API": f"{live_server.url}/api/v1/groups/club", "TOKEN": writer(group).token}
    manual = (ROOT / "docs/api.md").read_text()
    examples = re.findall(r"```sh\n(curl .*?)```\n(?:\n```json\n(.*?)```)?", manual, re.DOTALL)
    assert len(examples) == manual.count("\ncurl ") > 5
    for script, shown in examples:
        got = run(script, **variables)
        assert includes(got, json.loads(shown or "null")), (script, got)
        variables.setdefault("PLAY", isinstance(got, dict) and got.get("id"))


def test_the_reference_pages_examples_are_accepted(group, client):
    description, bot = client.get("/api/v1/openapi.json").json(), writer(group)
    posts = {path: each["post"] for path, each in description["paths"].items() if "post" in each}
    assert len(posts) == 6
    for path, post in posts.items():
        schema = post["requestBody"]["content"]["application/json"]["schema"]["$ref"]
        [body] = description["components"]["schemas"][schema.rpartition("/")[2]]["examples"]
        answer = bot.send("POST", path.partition("{slug}/")[2], body).json()
        [saved, *_] = answer.get("results") or answer.get("fixtures") or [answer]
        assert "Ann" in (saved.get("summary") or saved["players"])


def test_only_the_reference_page_may_show_data_images(client):
    def policy(address):
        return set(client.get(address, follow=True)["Content-Security-Policy"].split("; "))

    [added] = policy("/api/v1/") - policy("/")
    assert set(added.split()) == {"img-src", "'self'", "data:"}
    assert policy("/api/v1/openapi.json") == policy("/")


@pytest.mark.django_db
@pytest.mark.parametrize(("address", "status"), [("docs", 405), ("groups/a/b", 404), ("", 302)])
def test_no_address_asks_for_a_csrf_token(address, status):
    assert Client(enforce_csrf_checks=True).post(f"/api/v1/{address}").status_code == status


def test_the_description_is_whole(client):
    response = client.get("/api/v1/openapi.json")
    description = response.json()
    named = set(re.findall(r'"#/components/schemas/(.*?)"', response.text))
    assert named <= set(description["components"]["schemas"])
    assert "/api/v1/groups/{slug}/standings/{board}" in description["paths"]
    for path, methods in description["paths"].items():
        for operation in methods.values():
            declared = [each["name"] for each in operation["parameters"] if each["in"] == "path"]
            assert declared == re.findall("{(.*?)}", path)
