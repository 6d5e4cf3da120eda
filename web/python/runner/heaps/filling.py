"""Finds how a caller gives its keys to a build or a sort that takes none: it puts them in unordered, and then calls that."""

import ast
from dataclasses import replace

from .adapter import LiveHeap
from .jobs import best_attempt
from .plan import Role
from .probing import Evidence, Prober
from .signs import Signs
from .storage import Storage, blank_plan, places_in, storage_by, storage_by_build
from .subjects import Subject
from .vocabulary import is_named_like, suggests, words_of


def filled_by_assignment(prober: Prober, subject: Subject) -> list[Subject]:
    """Lists the ways to set the heap's only list to the keys, and each field with the name of a size to their number."""

    def fills(heap: LiveHeap) -> list[str]:
        places = [(place, part) for place, part in places_in(heap, subject) if "[" not in place]
        lists = [place for place, part in places if isinstance(part, list) and len(part) <= 1]
        sizes = [place for place, part in places if part == 0 and is_named_like(place.rpartition(".")[2], "size")]
        if len(lists) != 1:
            return []
        return ["\n".join([subject.make, f"{lists[0]} = {{keys}}", *(f"{size} = {{size}}" for size in sizes)])]

    return [replace(subject, fill=fill) for fill in prober.look_at_new_heap(blank_plan(subject), fills) or []]


def filled_by_appending(signs: Signs, subject: Subject, insert: Role) -> list[Subject]:
    """Takes a method such as `add` for a mere append, if it is one and nothing shows that it was to be more.

    An insert from which the sifting is missing looks the same. But there is a function that sifts up, or it has the name
    of an insert and there is an extract that relies on it.
    """
    node = next((one.node for one in subject.members if one.name == insert.name), None)
    has_a_test = node is None or any(isinstance(part, (ast.Compare, ast.For, ast.While)) for part in ast.walk(node))
    if has_a_test or signs.calls.get(insert.name) or "{item}" in insert.call or "\n" in insert.call:
        return []
    can_sift_up = any({"up", "swim"} & set(words_of(name).split()) for name, _ in signs.functions)
    has_an_extract = any(suggests(one.name, "extract") for one in subject.members)
    if can_sift_up or (has_an_extract and not words_of(insert.name).startswith(("add", "append"))):
        return []
    fill = f"{subject.make}\nfor _key in {{keys}}: {insert.call.replace('{element}', '_key')}"
    return [replace(subject, fill=fill, members=[one for one in subject.members if one.name != insert.name])]


def mostly_works(evidence: Evidence) -> bool:
    """If the keys were put in in a wrong way, even a right function fails. So one that fails often is not judged."""
    return evidence.quality >= 0.5 and not evidence.errors


def with_a_build(prober: Prober, subject: Subject) -> tuple[Subject, Storage] | None:
    found = storage_by_build(prober, subject)
    if found is None or found.evidence["min"].errors:
        return None
    return (subject, found) if any(map(mostly_works, found.evidence.values())) else None


def with_only_a_sort(prober: Prober, subject: Subject) -> tuple[Subject, Storage] | None:
    found = storage_by(prober, subject, blank_plan(subject), Role("", subject.fill))
    if found is None or not found.rank[1]:
        return None
    sorts = [member for member in subject.members if suggests(member.name, "sort")]
    attempts = [(member, best_attempt(prober, subject, found.plan, member, "sort")) for member in sorts]
    working = [member for member, attempt in attempts if attempt and mostly_works(attempt.evidence)]
    return (replace(subject, members=working), found) if working else None


def filled_by_hand(prober: Prober, signs: Signs, subject: Subject, storage: Storage | None) -> tuple[Subject, Storage] | None:
    """Gives the subject with a way to fill it, and its storage. `storage` is what was found without that."""
    variants: list[Subject] = []
    if storage is None:
        variants = filled_by_assignment(prober, subject)
    elif "insert" in storage.plan.roles and not storage.is_perfect:
        variants = filled_by_appending(signs, subject, storage.plan.roles["insert"])
    return next((found for one in variants if (found := with_a_build(prober, one) or with_only_a_sort(prober, one))), None)
