"""Known boards, and a player who sends what the page would."""

from random import Random

from django_scopes import scope

from dailies.play.models import GroupBoard
from dailies.puzzles.house import PLAYABLE
from dailies.puzzles.puzzle import Board, Difficulty
from tests.helpers import client_for

CRANE = Board({}, "crane", "crane")
MISSES = ["moist", "build", "jumpy", "fight", "vodka", "whisk"]


def set_daily(group, slug, board=None, *, date=None, seed=1, difficulty=Difficulty.MEDIUM):
    """Stores a board as the daily, and returns it."""
    board = board or PLAYABLE[slug].make(Random(seed), difficulty)
    with scope(group=group):
        GroupBoard.objects.create(
            group=group, slug=slug, date=date or group.today(), difficulty=difficulty, **vars(board)
        )
    return board


class Tab:
    """One browser tab. It remembers the state that it was last given, and every reply."""

    def __init__(self, member):
        self.group, self.client = member.group, client_for(member.user)
        self.state, self.replies = None, []

    def start(self, slug="five-letters", date=None):
        return self.start_at("play_daily", slug, date or self.group.today())

    def start_at(self, route, *args):
        return self._take(self.client.post(self.group.url(route, *args)))

    def fetch(self):
        return self._take(self.client.get(self.state["moves"]))

    def send(self, action, play=None, *, version=None):
        body = {"version": version or self.state["version"], "action": action, "play": play}
        return self._take(self.client.post(self.state["moves"], body, "application/json"))

    def play(self, *moves):
        return [self.send("play", move) for move in moves][-1]

    def hint_to_the_end(self):
        while not self.state["isOver"]:
            assert self.send("hint").status_code == 200

    def _take(self, response):
        self.replies.append(response.text)
        if response["Content-Type"] == "application/json":
            self.state = response.json().get("state", self.state)
        return response


def played(member, *guesses, date=None):
    """Plays a Five Letters daily."""
    tab = Tab(member)
    tab.start(date=date)
    tab.play(*guesses)
    return tab
