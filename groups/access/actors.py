"""Who is acting in a group, and what their role allows."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied

from groups.models import Membership, Player, Result, ResultSource, Role, User


@dataclass(frozen=True)
class Actor:
    """Whoever is looking or acting, as one group sees them. No role means the public."""

    role: Role | None = None
    user: User | None = None
    player: Player | None = None
    # For the change log, when it was not a person in a browser.
    via: str = ""
    # What the results that they record are marked as.
    source: ResultSource = ResultSource.TYPED

    @classmethod
    def of(cls, membership: Membership) -> "Actor":
        return cls(Role(membership.role), membership.user, membership.player)

    def has(self, role: Role) -> bool:
        return self.role is not None and self.role >= role

    @property
    def is_member(self) -> bool:
        return self.has(Role.MEMBER)

    @property
    def is_admin(self) -> bool:
        return self.has(Role.ADMIN)

    @property
    def is_owner(self) -> bool:
        return self.has(Role.OWNER)

    def may_fix(self, result: Result) -> bool:
        """Whether they may correct or delete the whole result."""
        return not result.was_played and (
            self.is_admin
            or (self.is_member and self.user is not None and result.is_open_to(self.user))
        )

    def may_delete(self, result: Result) -> bool:
        """An admin may delete even a played result, which nobody may correct."""
        return self.is_admin or self.may_fix(result)

    def may_correct(self, result: Result) -> bool:
        """Whether they may correct the result, or at least a part that they added."""
        if result.was_played:
            return False
        return self.may_fix(result) or (
            self.is_member and self.user is not None and result.is_partly_open_to(self.user)
        )

    def may_choose_piece(self, player: Player) -> bool:
        return self.is_admin or (self.is_member and self.player == player)

    def require_may_choose_piece(self, player: Player) -> None:
        if not self.may_choose_piece(player):
            raise PermissionDenied("Only an admin can choose somebody else's piece.")

    def require(self, role: Role) -> None:
        if not self.has(role):
            raise PermissionDenied(f"Only the group's {role.label.lower()}s can do that.")

    def require_may_correct(self, result: Result) -> None:
        if not self.may_correct(result):
            self.require_may_fix(result)

    def require_may_delete(self, result: Result) -> None:
        if not self.may_delete(result):
            self.require_may_fix(result)

    def require_may_fix(self, result: Result) -> None:
        if result.was_played:
            raise PermissionDenied(
                f"This {result.noun} was played on the site, so nobody can edit it. "
                "An admin can delete it."
            )
        if not self.may_fix(result):
            raise PermissionDenied(
                f"Only an admin can change this {result.noun} now. You can flag it as wrong."
            )


OPERATOR = Actor(Role.OWNER, via="The site's operator")
CLOCK = Actor(Role.OWNER, via="The clock")
