"""Tells somebody whose correction is out of date what sending it again would overwrite."""

from collections.abc import Callable, Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction

from groups.errors import Conflict, Refused
from groups.models import Change, Result
from groups.ui.forms import Form
from groups.ui.wording import listed
from groups.writes.change_log import with_descriptions


def warn_of_overwriting(form: Form, result: Result, correct: Callable[[], None]) -> None:
    """Call this before `not_saved`. `correct` makes the correction whatever the version."""
    if not form.conflict:
        return
    try:
        before, after = _dry_run(result, correct)
    except Conflict:
        return  # it has been deleted, which the form already says
    except (Refused, PermissionDenied) as refusal:
        # The form keeps its old version, so that it is warned once this has been put right.
        form.conflict = False
        form.add_error(None, str(refusal))
        return
    effects = [
        f"{verb} {listed(f'“{line}”' for line in lines)}"
        for verb, lines in (
            ("remove", [line for line in before if line not in after]),
            ("put in", [line for line in after if line not in before]),
        )
        if lines
    ]
    if effects:
        form.add_error(None, f"Sending yours again will {', and '.join(effects)}.")


def _dry_run(result: Result, correct: Callable[[], None]) -> tuple[Sequence[str], Sequence[str]]:
    """The result before and after the correction, in the words of the change log."""
    group, version = result.group, result.version
    sides: tuple[Sequence[str], Sequence[str]] = (), ()
    with transaction.atomic():
        correct()
        if result.version != version:
            entry = Change.objects.filter(kind=result.kind, subject=result.public_id).latest("pk")
            [(_, description)] = with_descriptions(group, [entry])
            sides = description.before, description.after
        transaction.set_rollback(True)
    return sides
