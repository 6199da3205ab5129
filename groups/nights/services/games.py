"""Finding, adding and changing games."""

from decimal import Decimal

from groups.access.actors import Actor
from groups.activities import Reference
from groups.errors import Confirmed, Conflict, Refused, require_confirmed
from groups.models import Group
from groups.name_search import NameIndex, only_one
from groups.names import GAME_NAME_LENGTH, clean_name, name_key
from groups.nights import queries
from groups.nights.inputs import GameInput
from groups.nights.models import NIGHTS, Game, Play
from groups.services.merges import Merging
from groups.services.renaming import rename
from groups.writes.writing import Write, writing
from scoring.plays import Scoring

MAX_POINTS_PER_PLAYER = 1000
MERGING = Merging(Game, [Reference(Play, "game")], NIGHTS)


class GameFinder:
    """Finds a group's games by name or BoardGameGeek id, and adds those that are new."""

    def __init__(self, write: Write) -> None:
        self.write = write
        self.added: list[Game] = []
        self._index = NameIndex(Game)
        self._found: dict[tuple[str, int | None], Game] = {}
        # One object for each game, however it was found, so that changes to it are not lost.
        self._games: dict[int, Game] = {}

    def get(self, game_input: GameInput) -> Game | None:
        key = (name_key(game_input.name), game_input.bgg_id)
        if key not in self._found and (game := self._find(game_input) or self._alike(game_input)):
            self._found[key] = self._games.setdefault(game.current.pk, game.current)
        return self._found.get(key)

    def get_or_add(self, game_input: GameInput, scoring: Scoring | None = None) -> Game:
        """A new game's usual scoring is the input's, or else `scoring`."""
        if game := self.get(game_input):
            return game
        name = clean_name(game_input.name, limit=GAME_NAME_LENGTH, field="game")
        if Game.objects.filter(name_key=name_key(name)).exists():
            name = f"{name[: GAME_NAME_LENGTH - 30]} (BGG {game_input.bgg_id})"
        game = Game.objects.create(
            group=self.write.group,
            name=name,
            name_key=name_key(name),
            bgg_id=game_input.bgg_id,
            scoring=_as_usual_scoring(game_input.scoring or scoring or Scoring.HIGHEST),
        )
        self._found[name_key(game_input.name), game_input.bgg_id] = self._games[game.pk] = game
        self.added.append(game)
        return game

    def _find(self, game_input: GameInput) -> Game | None:
        """Match by name, then id or alias: games can share a name, and variants an id."""
        keys = [name_key(name) for name in (game_input.name, *game_input.aliases)]
        named = [
            game
            for game in Game.objects.filter(name_key__in=keys)
            if not (game_input.bgg_id and game.bgg_id) or game.bgg_id == game_input.bgg_id
        ]
        if exact := [game for game in named if game.name_key == keys[0]]:
            return exact[0]
        by_id = (
            Game.objects.filter(bgg_id=game_input.bgg_id).order_by("pk")
            if game_input.bgg_id
            else ()
        )
        return next((game for game in (*by_id, *named) if game.pk not in self._games), None)

    def _alike(self, game_input: GameInput) -> Game | None:
        """Match ignoring accents, unless BoardGameGeek's ids say that they are two games."""
        alike = [
            g for g in self._index.alike(game_input.name) if not (game_input.bgg_id and g.bgg_id)
        ]
        return only_one(game_input.name, alike, field="game")


def follow_usual_scoring(write: Write, play: Play) -> None:
    """Make the latest play's scoring its game's usual one, unless the two before both differ."""
    game, scoring = play.game, _as_usual_scoring(play.scoring)
    if scoring == game.scoring or not play.rated:
        return
    others = queries.plays().filter(game=game, rated=True).exclude(pk=play.pk).reverse()
    latest = [
        (date, _as_usual_scoring(its)) for date, its in others.values_list("date", "scoring")[:2]
    ]
    is_behind = bool(latest) and latest[0][0] > play.date
    is_one_off = len(latest) == 2 and all(its != scoring for _, its in latest)
    if not (is_behind or is_one_off):
        before = game.snapshot()
        game.scoring = scoring
        save_and_log(write, game, before)


def _as_usual_scoring(scoring: str) -> str:
    """A game's usual scoring has one value for co-op, whether the play was won or lost."""
    return (Scoring.CO_OP_WON if Scoring(scoring).co_op else Scoring(scoring)).value


def set_figures(
    game: Game, *, complexity: Decimal | None, points_per_player: Decimal | None
) -> bool:
    """Set whichever are given, without saving. True if the game's plays need recalculating."""
    before = (game.complexity, game.points_per_player)
    if complexity is not None:
        if not 1 <= complexity <= 5:
            raise Refused("Complexity runs from 1 to 5.", field="complexity")
        game.complexity = complexity
    if points_per_player is not None:
        if not 0 <= points_per_player <= MAX_POINTS_PER_PLAYER:
            raise Refused(
                f"Points per player run from 0 to {MAX_POINTS_PER_PLAYER:,}.",
                field="points_per_player",
            )
        game.points_per_player = points_per_player
    return before != (game.complexity, game.points_per_player)


def save_game(
    group: Group,
    game: Game | None,
    *,
    name: str,
    complexity: Decimal,
    points_per_player: Decimal,
    scoring: str,
    version: int | None = None,
    by: Actor,
    confirmed: Confirmed = True,
) -> Game:
    """Change a game, or add one."""
    with writing(group, by) as write:
        before = None
        if game is None:
            game = Game(group=group)
        else:
            write.own(game)
            before = game.snapshot()
            if version is not None and version != game.version:
                raise Conflict("Somebody else changed this game while you had it open.")
        game.scoring = scoring
        figures_changed = set_figures(
            game, complexity=complexity, points_per_player=points_per_player
        )
        preview = rename(game, clean_name(name, limit=GAME_NAME_LENGTH), MERGING)
        save_and_log(write, game, before)
        if before and (figures_changed or preview):
            write.stale(NIGHTS)
            write.confirm(NIGHTS, None, confirmed=confirmed, also=preview)
        else:
            require_confirmed(preview, confirmed)
        return game


def save_and_log(write: Write, game: Game, before: dict[str, str] | None) -> None:
    after = game.snapshot()
    if after != before:
        game.version += 1
        game.save()
        verb = "changed" if before else "added"
        write.log("game", verb, activity=NIGHTS, subject=game.public_id, before=before, after=after)
