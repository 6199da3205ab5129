from typing import Any

from django.db.models import Count, F, Q, QuerySet

from groups.imports.models import GAME, PLAYER, Batch, Draft


def past_imports() -> QuerySet[Batch]:
    return Batch.objects.defer("made", "altered", "filled").order_by("-pk")


def name_counts(draft: Draft) -> list[dict[str, Any]]:
    """For players and for games, how many of a draft's names are new, known, guests and so on."""
    kept = Q(goes_by=F("name"))
    new = kept & Q(found="")
    counts = draft.names.values("kind").annotate(
        new=Count("pk", filter=new),
        alike=Count("pk", filter=new & Q(is_chosen=False) & ~Q(suggestions=[])),
        here=Count("pk", filter=~new & ~Q(goes_by="")),
        guests=Count("pk", filter=Q(goes_by="")),
        remembered=Count("pk", filter=~kept & Q(is_chosen=False, is_former=False)),
    )
    return sorted(map(dict, counts), key=lambda row: [PLAYER, GAME].index(row["kind"]))
