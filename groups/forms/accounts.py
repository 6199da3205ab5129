import time
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import filter_users_by_email
from django import forms
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from groups.models import User
from groups.services.passwordless import Credentials
from groups.ui.forms import Form, posted

NOT_AN_ADDRESS = "That is not a whole e-mail address."
RESET_SECONDS = 0.5


class _EmailWording(forms.Form):
    """allauth's forms say "Email", where the rest of the site says "e-mail address"."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        address = self.fields.get("email") or self.fields["login"]
        address.label = "E-mail address"
        address.error_messages = {**address.error_messages, "invalid": NOT_AN_ADDRESS}


class LoginForm(_EmailWording, allauth.LoginForm):  # type: ignore[misc]
    pass


class SignupForm(_EmailWording, allauth.SignupForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(_EmailWording, allauth.ResetPasswordForm):  # type: ignore[misc]
    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        """Always takes as long, or the time spent writing a mail would show who has an account."""
        finish = time.monotonic() + RESET_SECONDS
        email = super().save(request, **kwargs)
        time.sleep(max(0, finish - time.monotonic()))
        return email


class PasswordForm(Form):
    """Asks for the password again, if there is one, before a sensitive change to an account."""

    password = forms.CharField(
        strip=False,
        max_length=4096,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user
        if user.is_passwordless:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class ChangeEmailForm(PasswordForm):
    email = forms.EmailField(
        label="New address", max_length=254, error_messages={"invalid": NOT_AN_ADDRESS}
    )

    field_order = ("email",)


class AddPasswordForm(Form):
    """For a passwordless account. An address that has an account needs that one's password."""

    email = forms.EmailField(
        label="E-mail address",
        max_length=254,
        error_messages={"invalid": NOT_AN_ADDRESS},
        widget=forms.EmailInput(attrs={"autocomplete": "email"}),
    )
    password = forms.CharField(
        strip=False,
        max_length=4096,
        help_text="At least 8 characters. If you have an account here already, give its address "
        "and password, and the group moves to it.",
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )

    sign_in: Credentials | User

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request))
        self.request = request

    def clean_password(self) -> None:
        email, password = self.cleaned_data.get("email", "").lower(), self.cleaned_data["password"]
        if not filter_users_by_email(email):
            validate_password(password)
            self.sign_in = Credentials(email, make_password(password))
            return
        # Through allauth, so that guesses count against the sign-in page's limits.
        account = get_adapter().authenticate(self.request, email=email, password=password)
        if account is None or not account.is_active:
            raise forms.ValidationError(
                "That address already has an account, and this is not its password. "
                "Give that password, or use another address."
            )
        self.sign_in = account


class DeleteAccountForm(PasswordForm):
    anonymous = forms.BooleanField(
        label="Take my name off my results too",
        required=False,
        help_text=(
            "You become “Former player” in every table, archive and change log of your groups, "
            "including those you have left, and retire from the current ratings. "
            "Notes that people typed are left as they are."
        ),
    )

    field_order = ("anonymous",)
