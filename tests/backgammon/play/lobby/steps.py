"""What a member does in the lobby, through its pages."""

from tests.helpers import client_for, text_of


def visit(member, route, *args, **query):
    return text_of(client_for(member.user).get(member.group.url(route, *args), query))


def press(member, route, *args, **data):
    """The page that the button leads to."""
    return client_for(member.user).post(member.group.url(route, *args), data, follow=True)


def answer(member, verb, challenge, **data):
    return press(member, f"backgammon_{verb}", challenge.public_id, **data)


def page_of(challenge, member):
    return visit(member, "backgammon_challenge_page", challenge.public_id)


def address_of(response):
    return response.request["PATH_INFO"]
