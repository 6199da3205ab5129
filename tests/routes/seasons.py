from tests.routes import Route

ROUTES = {
    "league": Route(None),
    "season": Route(None, lambda world: [world.play.date]),
}
