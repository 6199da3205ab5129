import factory
from factory.django import DjangoModelFactory, Password

from groups.activities import every_activity
from groups.models import Group, Membership, Player, User
from groups.names import name_key
from groups.pieces import Colour, Piece
from groups.services.groups import create_group

PASSWORD = "correct horse"


class UserFactory(DjangoModelFactory):
    class Meta:
        model = User

    email = factory.Sequence(lambda n: f"person{n}@example.com")
    password = Password(PASSWORD)


class GroupFactory(DjangoModelFactory):
    class Meta:
        model = Group

    slug = factory.Sequence(lambda n: f"group-{n}")
    name = factory.Sequence(lambda n: f"Group {n}")
    activities = factory.LazyFunction(lambda: list(every_activity()))

    @classmethod
    def _create(cls, model, **values):
        return create_group(**values)


class PlayerFactory(DjangoModelFactory):
    class Meta:
        model = Player

    name = factory.Sequence(lambda n: f"Player {n}")
    name_key = factory.LazyAttribute(lambda player: name_key(player.name))
    colour = factory.Iterator(Colour.values)
    piece = factory.Iterator(Piece.values[:-1])  # one fewer, so that the pairs differ for longer


class MembershipFactory(DjangoModelFactory):
    class Meta:
        model = Membership

    user = factory.SubFactory(UserFactory)
    player = factory.SubFactory(PlayerFactory, group=factory.SelfAttribute("..group"))
