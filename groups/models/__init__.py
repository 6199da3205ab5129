from groups.models import lookups  # noqa: F401 (registers them)
from groups.models.accounts import User
from groups.models.alphabetical import Alphabetical
from groups.models.history import Change, Flag, Merge, Progress
from groups.models.people import (
    FormerMember,
    Invite,
    Membership,
    PersonalLink,
    Player,
    Removal,
    Role,
)
from groups.models.results import Result, ResultSource
from groups.models.tenant import Addressed, Group, GroupRow, Named, derived_from, new_public_id

__all__ = [
    "Addressed",
    "Alphabetical",
    "Change",
    "Flag",
    "FormerMember",
    "Group",
    "GroupRow",
    "Invite",
    "Membership",
    "Merge",
    "Named",
    "PersonalLink",
    "Player",
    "Progress",
    "Removal",
    "Result",
    "ResultSource",
    "Role",
    "User",
    "derived_from",
    "new_public_id",
]
