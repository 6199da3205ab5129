from celery import shared_task
from django_scopes import scopes_disabled

from groups.imports.models import Draft
from groups.imports.processing import process_draft
from groups.imports.progress import progress_of


@shared_task
def work(group_id: int, draft_id: str) -> None:
    with scopes_disabled():
        draft = Draft.objects.filter(group=group_id, public_id=draft_id).first()
    if draft and not progress_of(draft):
        process_draft(draft)
