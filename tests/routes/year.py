from tests.routes import Route


def a_year(world):
    return [world.play.date.year]


def a_players_year(world):
    return [world.player.public_id, *a_year(world)]


ROUTES = {
    "year": Route(None, a_year),
    "year_plays": Route(None, a_year),
    "year_card": Route(None, a_year),
    "player_year": Route(None, a_players_year, owned=True),
    "player_year_plays": Route(None, a_players_year, owned=True),
    "player_year_card": Route(None, a_players_year, owned=True),
}
