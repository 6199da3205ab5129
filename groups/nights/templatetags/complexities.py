"""The offer, after an import, to set the complexity of the most played games."""

from django import template

from groups.imports.models import Batch
from groups.nights.forms.complexities import games_to_weigh
from groups.nights.models import Game, Play

register = template.Library()


@register.simple_tag
def games_to_weigh_after(batch: Batch) -> list[Game]:
    """Empty unless the import had plays in it."""
    has_plays = Play._meta.label_lower in batch.made or any(
        file["noun"] == Play.kind for file in batch.files
    )
    return games_to_weigh() if has_plays else []
