"""Recording and correcting games. Deleting and restoring are in groups.writes."""

from collections.abc import Sequence

from backgammon import queries
from backgammon.inputs import GameInput
from backgammon.models import Game
from backgammon.review.keeping import keep_sides
from backgammon.services import common
from groups.access.actors import Actor
from groups.errors import Confirmed, Conflict, require_confirmed
from groups.models import Group, Role
from groups.writes.ordering import next_order, order_on
from groups.writes.players import PlayerFinder
from groups.writes.results import already_saved, correcting, log_result
from groups.writes.writing import Write, writing


def record_game(
    group: Group,
    entered: GameInput,
    *,
    by: Actor,
    form_token: str = "",
    confirmed: Confirmed = True,
    also: Sequence[str] = (),
) -> Game:
    """`also` is the caller's own warnings, to be confirmed with any that are found here."""
    with writing(group, by, Role.MEMBER) as write:
        game = Game(group=group, token=form_token, recorded_by=by.user, source=by.source)
        _fill_in(write, game, entered)
        if saved := already_saved(Game, form_token):
            if saved.snapshot() != game.snapshot():
                raise Conflict(f"This form has already saved a game: {saved.summary()}.")
            return saved
        twin = _entered_by_another(game)
        require_confirmed([*also, common.same_result(twin)] if twin else also, confirmed)
        game.order = next_order(Game, game.date)
        game.save()
        log_result(write, game, "recorded")
        write.added(game, ends_history=queries.ends_history(game))
        return game


def correct_game(game: Game, entered: GameInput, *, version: int | None, by: Actor) -> None:
    with correcting(game, version=version, by=by) as write:
        if entered.date != game.date:
            game.order = order_on(game, entered.date)
        _fill_in(write, game, entered)
        keep_sides([game])


def set_game_facts(game: Game, entered: GameInput, finder: PlayerFinder) -> None:
    """Set the game's facts, adding any player who is new."""
    entered.check()
    winner, loser = entered.winner, entered.loser
    game.winner, game.loser = (
        None if side.level else finder.get_or_add(side.name) for side in (winner, loser)
    )
    common.check_different(game.winner, game.loser)
    game.date, game.result, game.cube = entered.date, str(entered.result), entered.cube
    game.level = str(winner.level or loser.level or "")
    game.winner_hints = None if winner.level else winner.hints
    game.loser_hints = None if loser.level else loser.hints


def _fill_in(write: Write, game: Game, entered: GameInput) -> None:
    common.check_date(write, entered.date)
    set_game_facts(game, entered, PlayerFinder(write))
    common.check_took_part(write, (game.winner, game.loser))


def _entered_by_another(game: Game) -> Game | None:
    """The same game, recorded by somebody else. Hints are ignored, as memories differ."""
    same = ("date", "winner", "loser", "level", "result", "cube")
    twins = queries.games().filter(**{name: getattr(game, name) for name in same})
    return twins.exclude(recorded_by=None).exclude(recorded_by=game.recorded_by).last()
