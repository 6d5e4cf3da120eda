"""Finds how a caller gives its keys to a heap whose build takes none: it puts them in unordered, and then calls the build."""

import ast
from dataclasses import replace

from .adapter import LiveHeap
from .plan import Role
from .probing import Prober
from .signs import Signs
from .storage import blank_plan, places_in
from .subjects import Subject
from .vocabulary import is_named_like, words_of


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

    An insert from which the sifting is missing looks the same. But that has the name of a heap's operation, or there is a
    function that sifts up.
    """
    node = next((one.node for one in subject.members if one.name == insert.name), None)
    has_a_test = node is None or any(isinstance(part, (ast.Compare, ast.For, ast.While)) for part in ast.walk(node))
    if has_a_test or signs.calls.get(insert.name) or "{item}" in insert.call or "\n" in insert.call:
        return []
    can_sift_up = any({"up", "swim"} & set(words_of(name).split()) for name, _ in signs.functions)
    if can_sift_up or not words_of(insert.name).startswith(("add", "append")):
        return []
    fill = f"{subject.make}\nfor _key in {{keys}}: {insert.call.replace('{element}', '_key')}"
    return [replace(subject, fill=fill, members=[one for one in subject.members if one.name != insert.name])]
