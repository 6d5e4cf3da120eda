"""Finds how keys get into a heap, and where it keeps them, by putting some in and looking for them."""

import array
import ast
import math
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from .adapter import LiveHeap
from .elements import element_forms
from .members import Member, plus
from .plan import Layout, Order, Plan, Role, literal
from .probing import SAMPLES, Evidence, Prober, calls_of, is_heap, parts_of, same_keys
from .subjects import Subject
from .vocabulary import is_named_like, suggests

SEQUENCES = (list, deque, array.array)
ORDERS: tuple[Order, Order] = ("min", "max")
# An insert is tried on keys in both directions too, so that each key has to go all the way up under one of the orders.
INSERTED = [*SAMPLES[:4], sorted(SAMPLES[0]), sorted(SAMPLES[0], reverse=True)]


@dataclass
class Storage:
    """A plan that can so far only put keys in and read them."""

    plan: Plan
    evidence: dict[Order, Evidence]
    # The expressions that went up by one with each key. One of them may be the size.
    counters: list[str]

    @property
    def rank(self) -> tuple[int, int]:
        return max(evidence.rank for evidence in self.evidence.values())

    @property
    def is_perfect(self) -> bool:
        return any(evidence.quality == 1 for evidence in self.evidence.values())


def insert_calls(prober: Prober, subject: Subject, member: Member) -> Iterator[tuple[str, str]]:
    """Lists the ways to insert with a function, each as the form of an element and the template of the call."""
    heap = ["{h}"] if subject.takes_heap else []
    ways = [(form, [*heap, "{element}"]) for form in element_forms(prober)]
    # A second argument that is needed may also be the size, but then its name says so.
    needs_two = member.required == len(heap) + 2 and not any(is_named_like(name, "size") for name in member.parameters)
    ways.insert(0 if needs_two else 1, ("{key}", [*heap, "{key}", "{item}"]))
    for form, values in ways:
        for call in calls_of(member, values):
            yield form, member.with_size_set(call)
            if returns_something(member) and (subject.takes_heap or subject.name):
                yield form, member.with_size_set("{h} = " + call)


def returns_something(member: Member) -> bool:
    return member.node is None or any(isinstance(part, ast.Return) and part.value for part in ast.walk(member.node))


def places_in(heap: LiveHeap, subject: Subject) -> list[tuple[str, Any]]:
    roots = [("{h}", heap.handle), *((name, heap.names.get(name)) for name in subject.globals)]
    return [(root + literal(path), part) for root, value in roots for path, part in parts_of(value)]


def observe(heap: LiveHeap, subject: Subject, role: Role, keys: list[int]) -> tuple[Layout, list[str]] | None:
    """Puts the keys in, and gives the layout that then shows, with the counters. A call that fails may still show it."""
    heap.plan = replace(heap.plan, is_list=False)
    heap.make_room_for(len(keys))
    is_insert = "{keys}" not in role.call
    if is_insert:
        heap.prepare(Role("", heap.plan.make))()
    lengths = {place: len(part) for place, part in places_in(heap, subject) if isinstance(part, SEQUENCES)}
    # For each whole number in the heap, how far it was from the number of keys after each call.
    offsets: dict[str, list[int]] = {}
    first_places: dict[str, list[Any]] = {}
    for count, key in enumerate(keys, 1) if is_insert else [(len(keys), 0)]:
        try:
            call = heap.prepare(role, key) if is_insert else heap.prepare(role, keys=keys)
            call()
        except Exception:  # noqa: BLE001 - the user's code may raise anything
            break
        finally:
            for place, part in places_in(heap, subject):
                if isinstance(part, SEQUENCES):
                    first_places.setdefault(place, list(part)[:2])
                    place, part = place + "[0]", part[0] if part else None
                if type(part) is int:
                    offsets.setdefault(place, []).append(part - count)
    layouts = [
        found
        for place, part in places_in(heap, subject)
        if isinstance(part, SEQUENCES)
        and (found := layout_of(heap, place, list(part), keys, lengths.get(place, 0), first_places.get(place, [])))
    ]
    if not layouts:
        return None
    calls = count if is_insert else 1
    steady = {place: seen[0] for place, seen in offsets.items() if seen == [seen[0]] * calls and abs(seen[0]) <= 1}
    counters = [place + plus(-offset) for place, offset in steady.items()]
    return max(layouts, key=lambda found: found[0])[1], counters


def layout_of(
    heap: LiveHeap, place: str, held: list[Any], keys: list[int], empty_length: int, first_two: list[Any]
) -> tuple[tuple[int, bool, bool], Layout] | None:
    """Reads a list as the heap's own. Gives its layout, after a rank by which the likeliest of several lists is chosen."""
    paths: Counter[tuple[str, str]] = Counter()
    for element in held[: len(keys) + 1]:
        for path, part in parts_of(element):
            if type(part) in (int, float) and abs(part) in keys:
                paths["key" if part > 0 else "negated", path] += 1
            elif type(part) in (int, str) and part in heap.keys_by_item and part != "":
                paths["item", path] += 1
    best = {kind: path for (kind, path), _ in reversed(paths.most_common())}
    if not best or (best.keys() == {"item"} and heap.is_plain):
        return None
    key_path = best.get("key", best.get("negated"))
    layout = Layout(place, 0, key_path, best.get("item") if heap.has_items else None, "key" not in best and key_path is not None)
    heap.layout = layout
    holds_a_key = [type(key := heap.key_of(element)) in (int, float) and key in keys for element in first_two]
    is_behind_a_filler = holds_a_key[:2] == [False, True] or (not layout.key_path and holds_a_key[:1] == [False])
    # Some inserts also put the new key at index 0, where it stops their loop.
    is_behind_a_copy = holds_a_key == [True, True] and first_two[0] is first_two[1]
    # Others start with a list that holds None, and put the first key in its place.
    has_replaced_the_filler = empty_length == 1 and holds_a_key == [True]
    layout.base = int(empty_length == 1 and not has_replaced_the_filler or is_behind_a_filler or is_behind_a_copy)
    ends_in_padding = empty_length > 1 and (held[-1] is None or held[-1] in (math.inf, -math.inf))
    layout.is_padded = ends_in_padding or has_replaced_the_filler
    found = [key for key in map(heap.key_of, held[layout.base : layout.base + len(keys)]) if key in keys]
    return (len(set(found)), any(is_heap(found, order) for order in ORDERS), key_path is not None), layout


def storage_by(prober: Prober, subject: Subject, plan: Plan, role: Role) -> Storage | None:
    """Tries one way to put keys in. Returns None if the keys are then nowhere to be found."""
    seen = prober.attempt(plan, lambda heap: observe(heap, subject, role, SAMPLES[0]))
    if seen is None:
        return None
    layout, counters = seen
    # A number that is given with the key and kept nowhere is no name, but probably an index.
    if subject.is_list and plan.has_numbered_items and layout.item_path is None:
        return None
    # If the function makes its own elements of the keys, as pairs or by negating them, it cannot be given any list.
    if plan.element == "{key}" and (layout.key_path != "" or layout.is_negated):
        plan = replace(plan, is_list=False)
    storages = []
    for size in ["", *counters]:
        sized = replace(plan, layout=replace(layout, size=size, is_padded=layout.is_padded and not size))
        is_insert = "{keys}" not in role.call
        if is_insert and prober.look_at_new_heap(sized, LiveHeap.keys) != []:
            continue
        evidence = {order: Evidence() for order in ORDERS}
        for keys in INSERTED:
            held = prober.attempt(sized, lambda heap: filled(heap, role, keys), evidence["min"])  # noqa: B023
            has_right_keys = held is not None and same_keys(held, keys)
            for order in ORDERS:
                evidence[order].add(has_right_keys, has_right_keys and is_heap(held or [], order))
        storages.append(Storage(sized, evidence, counters))
        if evidence["min"].right_keys:
            break
    return max(storages, key=lambda storage: storage.rank, default=None)


def filled(heap: LiveHeap, role: Role, keys: list[int]) -> list[Any]:
    if "{keys}" in role.call:
        heap.make_room_for(len(keys))
        heap.prepare(role, keys=keys)()
    else:
        heap.restart([], len(keys))
        for key in keys:
            heap.prepare(role, key)()
    return heap.keys()


def blank_plan(subject: Subject, base: int = 0) -> Plan:
    make = "{h} = [None]" if base else subject.make
    return Plan(subject.name, make, is_list=subject.is_list, layout=Layout(base=base), globals=subject.globals)


def storage_by_insert(prober: Prober, subject: Subject, members: list[Member], base: int = 0) -> Storage | None:
    """Finds the best way to insert with one of these functions. One with the name of an insert is tried first."""
    best: Storage | None = None
    for member in sorted(members, key=lambda member: not suggests(member.name, "insert")):
        is_named = suggests(member.name, "insert")
        if best and best.rank[1] and not is_named and (best.is_perfect or suggests(best.plan.roles["insert"].name, "insert")):
            break
        if best and best.is_perfect:
            break
        for has_numbered_items in (False, True):
            for element, call in insert_calls(prober, subject, member):
                has_items = "{item}" in element + call
                if best and best.is_perfect or has_numbered_items and not has_items:
                    continue
                role = Role(member.name, call, member.line)
                plan = replace(blank_plan(subject, base), element=element, has_numbered_items=has_numbered_items)
                found = storage_by(prober, subject, replace(plan, roles={"insert": role}), role)
                if found and (is_named or found.rank[1]) and (best is None or is_clearly_better(found, best, member)):
                    best = found
    return best


def is_clearly_better(found: Storage, best: Storage, member: Member) -> bool:
    """A wrong insert gets a few probes right by chance, so a less likely way to call it has to do better by more than that."""
    if best.plan.roles["insert"].name != member.name or not best.rank[1]:
        return found.rank > best.rank
    return found.rank[0] > best.rank[0] + 1 or found.is_perfect


def fronts_of(subject: Subject, plan: Plan) -> range:
    """Lists how many unused places a list of keys may start with, the likeliest first. An object mostly adds its own."""
    return range(plan.layout.base, -1, -1) if subject.is_list else range(plan.layout.base + 1)


def loading_calls(subject: Subject, member: Member | None) -> Iterator[str]:
    """Lists the ways in which a function, or else the constructor, may make a heap of a list of keys."""
    if member is None:
        yield from ["{h} = " + subject.make_from_keys] if subject.make_from_keys else []
        return
    if subject.takes_heap:
        for call in calls_of(member, ["{h}"]) if subject.is_list or subject.globals else []:
            before = "" if subject.is_list else subject.make + "\n"
            yield f"{before}{{h}} = {{keys}}\n{call}"
        for call in calls_of(member, ["{h}"]) if subject.make_from_keys else []:
            yield f"{{h}} = {subject.make_from_keys}\n{call}"
        for call in calls_of(member, ["{keys}"]):
            yield "{h} = " + call
        for call in [] if subject.is_list else calls_of(member, ["{h}", "{keys}"]):
            yield f"{subject.make}\n{call}"
        return
    for call in calls_of(member, ["{keys}"]):
        yield f"{subject.make}\n{call}"
        if not member.callee.startswith("{h}") and subject.name:
            yield "{h} = " + call
    if subject.fill and member.required == 0:
        yield f"{subject.fill}\n{member.callee}({member.flag})"
    if subject.make_from_keys and member.required == 0 and member.callee.startswith("{h}"):
        yield f"{{h}} = {subject.make_from_keys}\n{member.callee}({member.flag})"


def storage_by_build(prober: Prober, subject: Subject) -> Storage | None:
    """Finds the best way to give a heap all its keys at once."""
    storages = []
    for member in [None, *(member for member in subject.members if suggests(member.name, "build"))]:
        for call in loading_calls(subject, member):
            for front in (0, 1):
                role = Role(member.name if member else "__init__", call, member.line if member else 1, front=front)
                found = storage_by(prober, subject, replace(blank_plan(subject), loader=role), role)
                if found is None or not found.rank[1]:
                    continue
                # A function that gives a plain list has no use for the object, and is found among the functions on a list.
                has_an_object = subject.takes_heap and not subject.globals and not subject.make_from_keys
                is_a_plain_list = has_an_object and found.plan.layout.place == "{h}"
                # A list that is merely kept as it was given says nothing about where its root is.
                if not is_a_plain_list and (not front or found.is_perfect):
                    storages.append(found)
    return max(storages, key=lambda storage: storage.rank, default=None)


def storage_by_sight(prober: Prober, subject: Subject) -> Storage | None:
    """Takes the only list of a new heap for its keys. This is for code whose insert does not get a key into it."""

    def lists(heap: LiveHeap) -> list[tuple[str, int]]:
        return [(place, len(part)) for place, part in places_in(heap, subject) if isinstance(part, list)]

    match prober.look_at_new_heap(blank_plan(subject), lists):
        case [(place, 0 | 1 as length)]:
            plan = replace(blank_plan(subject), layout=Layout(place, length))
            return Storage(plan, {order: Evidence() for order in ORDERS}, [])
    return None
