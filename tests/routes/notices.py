from groups.models import Role
from tests.routes import SITE_WIDE, Route

ROUTES = {
    "notices": SITE_WIDE,
    "turn_push_on": SITE_WIDE,
    "turn_push_off": SITE_WIDE,
    "test_push": SITE_WIDE,
    "notices_worker": SITE_WIDE,
    "turn_mail_on": SITE_WIDE,
    "turn_mail_off": SITE_WIDE,
    "confirm_mail": SITE_WIDE,
    "stop_mail": SITE_WIDE,
    "chat": Route(Role.ADMIN),
    "choose_chat_kinds": Route(Role.ADMIN, method="post"),
    "test_chat": Route(Role.ADMIN, method="post"),
    "disconnect_chat": Route(Role.ADMIN, method="post"),
}
