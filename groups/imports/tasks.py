from celery import shared_task
from django_scopes import scopes_disabled

from groups.imports.meter import position_of
from groups.imports.models import Draft
from groups.imports.work import work_on


@shared_task
def work(group_id: int, draft_id: str) -> None:
    with scopes_disabled():
        draft = Draft.objects.filter(group=group_id, public_id=draft_id).first()
    if draft and not position_of(draft):
        work_on(draft)
