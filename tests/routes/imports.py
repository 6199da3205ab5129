from groups.models import Role
from tests.routes import Route

ROUTES = {"import": Route(Role.ADMIN)}
