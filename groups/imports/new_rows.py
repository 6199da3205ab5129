"""Tells the rows that an import added from those that were here before."""

from typing import Any

from django.db.models import Max

from groups.activities import result_kinds
from groups.imports.models import GAME, PLAYER, Batch, named_model
from groups.models import Named, Player


class NewRows:
    """The results, players and games added since it was created, which must be under the lock."""

    def __init__(self) -> None:
        models: list[Any] = [*result_kinds().values(), named_model(PLAYER), named_model(GAME)]
        self._last = {
            model: model.objects.aggregate(last=Max("pk"))["last"] or 0 for model in models
        }

    def __contains__(self, row: Named) -> bool:
        return bool(row.pk > self._last[type(row)])

    def add_to(self, batch: Batch, named: set[Named]) -> None:
        """Fill in `batch.made`, taking over any of `named` that an undone import left behind."""
        for model, last in self._last.items():
            if ids := list(model.objects.filter(pk__gt=last).values_list("public_id", flat=True)):
                batch.made[model._meta.label_lower] = ids
        wanted = {row.public_id for row in named}
        for undone in Batch.objects.filter(undone_at__isnull=False).only("made"):
            for label, withdrawn in undone.made.items():
                if back := sorted(wanted.intersection(withdrawn)):
                    batch.made.setdefault(label, []).extend(back)
                    Player.objects.filter(public_id__in=back).update(is_retired=False)
                    undone.made[label] = sorted(set(withdrawn) - wanted)
                    undone.save(update_fields=["made"])
