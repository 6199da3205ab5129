"""Lists the names in a draft after each check, and turns them into choices for the next."""

from collections.abc import Iterator

from groups.imports.matching import Choices, Matcher, SeenName
from groups.imports.models import GAME, PLAYER, Draft, Name, named_model
from groups.imports.suggestions import Suggester
from groups.names import name_key


def choices_of(draft: Draft) -> Choices:
    choices = {}
    for kind in (PLAYER, GAME):
        names = {name_key(name.name): name for name in draft.names.filter(kind=kind)}
        called = dict(named_model(kind).objects.values_list("public_id", "name"))
        for key, name in names.items():
            if name.is_chosen:
                last = _followed(name, names)
                choices[kind, key] = called.get(last.target, last.goes_by)
    return choices


def _followed(name: Name, names: dict[str, Name]) -> Name:
    """The end of a chain of choices, as from Bob to Rob to Robert. A ring ends at its oldest."""
    path = [name]
    while name.is_chosen and not name.target and (following := names.get(name_key(name.goes_by))):
        if following in path:
            return min(path[path.index(following) :], key=lambda each: each.pk)
        path.append(name := following)
    return name


def list_names(draft: Draft, matcher: Matcher, *, is_complete: bool) -> list[Name]:
    """The draft's names, doubtful ones first. An incomplete check keeps the earlier ones too."""
    names = []
    for kind in (PLAYER, GAME):
        earlier = {name_key(name.name): name for name in draft.names.filter(kind=kind)}
        own = list(_seen_names(draft, kind, matcher, earlier))
        listed = {name_key(name.name) for name in own}
        own += [name for key, name in earlier.items() if key not in listed and not is_complete]
        own.sort(key=lambda name: (not name.suggestions, bool(name.found), -name.results))
        for position, name in enumerate(own):
            name.position = position
        names += own
    return names


def _seen_names(
    draft: Draft, kind: str, matcher: Matcher, earlier: dict[str, Name]
) -> Iterator[Name]:
    rows = named_model(kind).objects.select_related("merged_into")
    here = {row.name_key: row.current.name for row in rows}
    suggester = Suggester(dict.fromkeys(here.values()))
    seen_names = [(key, seen) for (of, key), seen in matcher.seen.items() if of == kind]
    for key, seen in sorted(seen_names, key=lambda pair: -pair[1].results):
        name = earlier.get(key) or Name(group=draft.group, draft=draft, kind=kind)
        if not name.is_chosen:
            name.name, name.goes_by = seen.name, seen.goes_by
        name.results, name.is_former = seen.results, seen.is_former
        name.found = _found(seen, matcher) if seen.goes_by == seen.name else here.get(key, "")
        name.suggestions = [] if name.found else suggester.like(name.name)
        if seen.former:
            name.suggestions = list(dict.fromkeys([seen.former.name, *name.suggestions]))
        # One person is often spelt two ways. Games that look alike are mostly expansions.
        if kind == PLAYER and not name.found and name.is_kept:
            suggester.add(name.name)
        yield name


def _found(seen: SeenName, matcher: Matcher) -> str:
    return seen.row.name if seen.row and seen.row not in matcher.new_rows else ""
