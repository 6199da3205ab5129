"""Giving a member a calendar address of their own."""

from groups.access.actors import Actor
from groups.models import Group, Membership, Role
from groups.nights.planning.models import Feed
from groups.writes.writing import writing


def issue_feed(group: Group, *, replacing: str = "", by: Actor) -> Feed:
    """`replacing` is the secret to stop. A second tap finds it gone, and so changes nothing."""
    with writing(group, by, Role.MEMBER):
        membership = Membership.objects.get(user=by.user)
        feed = Feed.objects.filter(membership=membership).first()
        if feed and feed.secret == replacing:
            feed.delete()
        return Feed.objects.get_or_create(group=group, membership=membership)[0]
