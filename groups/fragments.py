"""Parts of pages."""

from typing import Any

from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.template import Context, Node, NodeList
from django.template.base import Parser, Token
from django.utils.safestring import SafeString

# In every time zone, a day or a season ends on a quarter of an hour.
QUARTER_HOUR = 15 * 60


def fragment(context: Context, name: str, **values: Any) -> SafeString:
    """Render part of a page from a tag. Unlike an inclusion tag's, it keeps the page's context."""
    assert context.template is not None  # noqa: S101
    with context.push(values):
        return context.template.engine.get_template(name).render(context)


def until_changed(parser: Parser, token: Token) -> Node:
    """`{% until_changed %}` keeps what it encloses until the group's next write.

    It is kept for one address and one reader; inside `{% with actor=None %}`, for all readers.
    Enclose no form's tokens, no live sheet, and nothing that counts minutes.
    """
    inside = parser.parse(["enduntil_changed"])
    parser.delete_first_token()
    return _UntilChanged(inside, f"{parser.origin}:{token.lineno}")


class _UntilChanged(Node):
    def __init__(self, inside: NodeList, place: str) -> None:
        self.nodelist, self.place = inside, place

    def render(self, context: Context) -> str:
        request, actor = context["request"], context["actor"]
        # Only a GET reads one snapshot, in which the revision vouches for everything else.
        if request.method != "GET":
            return self.nodelist.render(context)
        reader = actor and (actor.role, actor.player and actor.player.pk)
        # Not the time now: a view begun just before midnight would keep yesterday's for today.
        moment = (request.group.revision, request.began_at.timestamp() // QUARTER_HOUR)
        key = make_template_fragment_key(
            "part", [self.place, request.group.pk, request.get_full_path(), reader, moment]
        )
        return str(
            caches["fragments"].get_or_set(key, lambda: self.nodelist.render(context), QUARTER_HOUR)
        )
