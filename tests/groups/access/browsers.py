"""Clients that check CSRF tokens, since the cookie is how a browser with no session is known."""

import copy
import re

from tests.helpers import FaithfulClient


class Browser(FaithfulClient):
    def __init__(self, user=None, **defaults):
        super().__init__(enforce_csrf_checks=True, **defaults)
        if user:
            self.force_login(user)

    def hidden_fields(self, page):
        inputs = r'<input type="hidden" name="(\w+)" value="([^"]*)"'
        return dict(re.findall(inputs, self.get(page).text))

    def submit(self, page, to=None, **fields):
        return self.post(to or page, self.hidden_fields(page) | fields, follow=True)

    def twin(self):
        """The same browser, as it would be if the next answer never reached it."""
        other = Browser()
        other.cookies = copy.deepcopy(self.cookies)
        return other

    @property
    def user(self):
        user = self.get("/").wsgi_request.user
        return user if user.is_authenticated else None
