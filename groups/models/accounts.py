from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone


class UserManager(BaseUserManager["User"]):
    def create_user(self, email: str, password: str | None = None, **flags: bool) -> "User":
        # allauth looks addresses up in lower case.
        user = self.model(email=email.lower(), **flags)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_passwordless(self) -> "User":
        """An account that only the browser it is signed in on can use."""
        return self.create(password=make_password(None))

    def create_superuser(self, email: str, password: str | None = None) -> "User":
        return self.create_user(email, password, is_staff=True, is_superuser=True)


class User(AbstractBaseUser, PermissionsMixin):
    """An account. It has no name of its own: in each group it goes by its player's."""

    # Null for an account made by a trial or a personal link, which has no password either.
    email = models.EmailField("e-mail address", unique=True, null=True)  # noqa: DJ001
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField("is an operator", default=False)
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = EMAIL_FIELD = "email"

    def __str__(self) -> str:
        return self.email or f"Account {self.pk}, with no address"

    @property
    def is_passwordless(self) -> bool:
        """Such an account has one group, and no way back in once it is signed out."""
        return self.email is None

    @property
    def handle(self) -> str:
        """What fellow members see of somebody who has not claimed a player."""
        return self.email.partition("@")[0] if self.email else "Unnamed member"
