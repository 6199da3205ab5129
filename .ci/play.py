"""Joins a group by its link, solves a puzzle and plays the computer: play.py LINK

It uses HTTP and the standard library alone, so all that it meets is the installed package's.
"""

import json
import re
import sys
import time
import urllib.request
from urllib.parse import urlencode, urljoin

[link] = sys.argv[1:]
cookies = urllib.request.HTTPCookieProcessor()
browser = urllib.request.build_opener(cookies, urllib.request.ProxyHandler({}))


def send(address, body=None):
    """The address that it led to, and the text there."""
    token = next((each.value for each in cookies.cookiejar if each.name == "csrftoken"), "")
    request = urllib.request.Request(urljoin(link, address), body, {"X-CSRFToken": token})
    with browser.open(request, timeout=60) as answer:
        return answer.url, answer.read().decode()


def press(address, **form):
    return send(address, urlencode(form).encode())


def state_at(address, **move):
    return json.loads(send(address, json.dumps(move).encode() if move else None)[1])["state"]


def fetch_static_files(page):
    found = set(re.findall(r"/static/[\w./-]+\.(?:js|css)", page))
    assert found, "The page has no scripts or styles."
    for address in found:
        send(address)


def play_puzzles(group):
    """Hints solve a generated one. The others are those that deal their boards from files."""
    for slug in ("pipes", "five-letters", "equation", "traffic"):
        address, _ = send(f"{group}puzzles/play/{slug}/")
        state = json.loads(press(address)[1])["state"]
        while not state["isOver"]:
            action = "hint" if slug == "pipes" else "give-up"
            state = state_at(state["moves"], version=state["version"], action=action)
        assert state["position"]["isSolved"] == (slug == "pipes"), state
        assert state["finish"], state
        fetch_static_files(send(address)[1])


def play_the_computer(group):
    board, page = press(f"{group}backgammon/play/computer/", level="medium")
    assert "/board/" in board, "No game began. Can this machine run the computer?"
    fetch_static_files(page)
    address, give_up_at = f"{board}moves/", time.monotonic() + 120
    state = state_at(address)
    while not any((event["side"], event["kind"]) == (1, "play") for event in state["events"]):
        assert time.monotonic() < give_up_at, "The computer did not move."
        if state["waitingFor"] == 1:
            time.sleep(0.2)
            state = state_at(address)
            continue
        moves, onward = [], (state["steps"] or [[]])[0]
        while onward:
            moves.append(onward[0])
            onward = state["steps"][onward[0]["next"]]
        state = state_at(address, version=state["version"], action=state["actions"][0], moves=moves)


send(link)
email = f"{time.time_ns()}@example.com"
home, _ = press(link, email=email, password1="correct horse battery", new_name="Ann")
assert "/g/" in home, "Joining failed."
play_puzzles(home)
play_the_computer(home)
