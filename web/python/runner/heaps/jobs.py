"""Tries whether a function does one job, and finds how it has to be called for that."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..values import UserValue
from .adapter import LiveHeap, was_raised_on_purpose
from .members import Member
from .plan import Plan, Role, Target
from .probing import HIGHEST, LOWEST, SAMPLES, Attempt, Evidence, Prober, as_heap, calls_of, is_heap, parts_of, same_keys
from .sorts import is_whole_sort, try_sort, ways_to_sort
from .storage import INSERTED, fronts_of, loading_calls, returns_something
from .subjects import Subject

RETURNING_JOBS = ("extract", "peek", "replace", "pushpop")
# For a delete or a change of key, the index that is tried in each of the samples.
INDEXES = (1, 3, 2, 1, 4, 0)


def targets_of(plan: Plan, member: Member, job: str) -> list[Target]:
    """Lists what may name the element that a function deletes or changes."""
    by_value: list[Target] = ["item"] if plan.layout.item_path is not None else []
    by_value += ["key"] if plan.layout.key_path == "" or not by_value else ["element", "key"]
    by_value += ["element"] if plan.layout.key_path not in ("", None) and "element" not in by_value else []
    if job == "delete":
        return ["index"]
    # Code for a graph often calls the number of a vertex its index.
    by_value = [target for target in by_value if not member.takes_an_index() or target == "item"]
    return by_value if job == "remove" else ["index", *by_value]


def ways_to_call(subject: Subject, plan: Plan, member: Member, job: str) -> Iterator[Role]:
    """Lists the ways to call a function for a job on a heap that holds keys, the likeliest first."""
    heap = ["{h}"] if subject.takes_heap else []
    insert = plan.roles.get("insert")
    new = ["{key}", "{item}"] if insert and "{item}" in insert.call else ["{element}"]
    ways: list[tuple[list[str], Target, int]] = [(new if job in ("insert", "replace", "pushpop") else [], "", 0)]
    if job in ("delete", "remove", "decrease", "increase"):
        values = ["{target}"] if job in ("delete", "remove") else ["{target}", "{key}"]
        ways = [(values, target, 0) for target in targets_of(plan, member, job)]
        ways += [(values, "index", -1 if plan.layout.base else 1)] if job != "remove" and not plan.is_standard else []
    for values, target, index_shift in ways:
        for call in calls_of(member, heap + values, target):
            forms = ["{r} = " if job in RETURNING_JOBS else ""]
            if subject.takes_heap and job != "peek" and returns_something(member):
                forms += ["{h} = ", "{r}, {h} = ", "{h}, {r} = "]
            for form in forms:
                yield Role(member.name, form + call, member.line, target, index_shift)
            if "{size}" in call and job in ("extract", "delete", "remove") and subject.is_list:
                # Such a function leaves the list as long as it was, and its caller counts one key less.
                cut = f"\ndel {{h}}[{{size}} - {1 - plan.layout.base}:]"
                yield Role(member.name, forms[0] + call + cut, member.line, target, index_shift)


def new_key_for(job: str, plan: Plan, probe: int) -> int | None:
    """Gives a key that has to move far, so that a function which repairs nothing is seen to be wrong."""
    top, bottom = (LOWEST, HIGHEST) if plan.order == "min" else (HIGHEST, LOWEST)
    either = top if probe % 3 == 2 else bottom
    return {"insert": top, "decrease": LOWEST, "increase": HIGHEST, "replace": either, "pushpop": either}.get(job)


def expected_after(job: str, before: list[Any], index: int, key: int | None, plan: Plan) -> tuple[list[Any], Any]:
    """Gives the keys that a job should leave, and the key that it should take out or look at."""
    keys = [*before, key] if job in ("insert", "pushpop") else list(before)
    top = before[0] if job != "pushpop" or (key == HIGHEST) == (plan.order == "min") else key
    if job not in ("insert", "peek"):
        keys.remove(top if job in RETURNING_JOBS else before[index])
    return keys + ([key] if job in ("decrease", "increase", "replace") else []), top


def is_the_heap(heap: LiveHeap, result: UserValue) -> bool:
    """Tells whether a function has returned the heap, or a copy of its list, and so no key."""
    if result is heap.handle:
        return True
    elements = heap.elements(heap.handle) if isinstance(result, list) else []
    return len(elements) > 1 and result[-len(elements) :] == elements


def try_role(prober: Prober, plan: Plan, job: str, role: Role) -> Attempt:
    attempt = Attempt(role, Evidence(), has_declined=True)
    plan = replace(plan, roles={**plan.roles, "tried": role})
    # For each path into the result, how often it gave the right key, and how often any key of the heap.
    results: dict[tuple[str, bool], list[int]] = {}
    for number, sample in enumerate(SAMPLES):

        def probe(heap: LiveHeap, number: int = number, sample: list[int] = sample) -> bool:
            heap.restart(as_heap(sample, plan.order), len(sample) + 1)
            before, key, index = heap.keys(), new_key_for(job, plan, number), INDEXES[number]
            expected, top = expected_after(job, before, index, key, plan)
            try:
                result = heap.prepare(role, key, index)()
            except Exception as error:
                attempt.has_declined &= was_raised_on_purpose(error) and heap.keys() == before
                raise
            after = heap.keys()
            attempt.has_declined &= after == before
            attempt.has_right_count |= len(after) == len(expected) and after != before
            is_counted = not plan.layout.size or heap.value_of(plan.layout.size, heap.handle) == len(after)
            for path, part in parts_of(result) if job in RETURNING_JOBS and not is_the_heap(heap, result) else ():
                is_item = type(part) in (int, str) and part in heap.keys_by_item and heap.has_items
                given = heap.keys_by_item[part] if is_item else part
                if type(given) in (int, float) and given in [*before, key]:
                    counts = results.setdefault((path, is_item), [0, 0])
                    counts[:] = counts[0] + (given == top), counts[1] + 1
            has_right_keys = is_counted and same_keys(after, expected)
            attempt.evidence.add(has_right_keys, has_right_keys and is_heap(after, plan.order))
            return True

        if not prober.attempt(plan, probe, attempt.evidence):
            attempt.evidence.add(False, False)
        if attempt.evidence.is_hopeless():
            break
    if results:
        # A key is better evidence than a name that is a number, since that may also be the new size.
        (role.result, role.gives_item), (right, _) = max(results.items(), key=lambda entry: (entry[1], not entry[0][1]))
        if role.gives_item and plan.has_numbered_items and right < attempt.evidence.right_keys:
            role.result, role.gives_item = None, False
    if job == "extract" and not results and attempt.evidence.right_keys:
        role.result = prober.attempt(plan, lambda heap: path_to_the_only_key(heap, role))
    if job == "peek":
        attempt.evidence.right_keys = attempt.evidence.right_keys if results else 0
        attempt.evidence.right_order = max((right for right, _ in results.values()), default=0)
    return attempt


def path_to_the_only_key(heap: LiveHeap, role: Role) -> str | None:
    """Finds a heap's only key in the result of an extract. One that returns this key has forgotten to return the others."""
    heap.restart([LOWEST], 1)
    result = heap.prepare(role)()
    parts = parts_of(result) if result is not heap.handle else ()
    return next((path for path, part in parts if type(part) is int and part == LOWEST), None)


def try_build(prober: Prober, plan: Plan, role: Role) -> Attempt:
    attempt = Attempt(role, Evidence())
    for sample in INSERTED:
        keys = sample if plan.order == "min" else [1_000 - key for key in sample]

        def probe(heap: LiveHeap, keys: list[int] = keys) -> list[Any] | None:
            heap.make_room_for(len(keys))
            heap.prepare(role, keys=keys)()
            # A build that keeps bare keys, where the insert wraps each, is not meant for use with the other functions.
            is_bare = bool(plan.layout.key_path) and any(type(one) is int for one in heap.elements(heap.handle))
            return None if is_bare else heap.keys()

        held = prober.attempt(plan, probe, attempt.evidence)
        has_right_keys = held is not None and same_keys(held, keys)
        attempt.has_right_count |= held is not None and len(held) == len(keys)
        attempt.evidence.add(has_right_keys, has_right_keys and is_heap(held or [], plan.order))
        if attempt.evidence.is_hopeless():
            break
    return attempt


def ways_to_build(subject: Subject, plan: Plan, member: Member | None) -> Iterator[Role]:
    if member and member.takes_an_index():
        return
    for call in loading_calls(subject, member):
        for front in fronts_of(subject, plan):
            yield Role(member.name if member else "__init__", call, member.line if member else 1, front=front)


def ways_to_sift(plan: Plan, member: Member) -> Iterator[Role]:
    """Lists the ways to make a build of a function such as `heapify(a, n, i)`, by calling it for each parent."""
    base = plan.layout.base
    if member.required >= 2:
        for size in ([], ["{size}"], ["len({h})"][:base]):
            wanted = ["{h}", *size, "_i"]
            for call in calls_of(member, wanted, "index") if len(wanted) >= member.required else []:
                loop = f"for _i in range({{size}} // 2 - {1 - base}, {base - 1}, -1): {call}"
                yield Role(member.name, f"{{h}} = {{keys}}\n{loop}", member.line, front=base)


def attempts_at(prober: Prober, subject: Subject, plan: Plan, member: Member | None, job: str) -> Iterator[Attempt]:
    """Tries each way in which a function, or else the constructor, may do a job."""
    if member is None:
        return (try_build(prober, plan, role) for role in ways_to_build(subject, plan, member) if job == "build")

    def complete(roles: Iterator[Role]) -> Iterator[Role]:
        may_shrink = job in ("extract", "delete", "remove")
        return (replace(role, call=member.with_size_set(role.call, may_shrink)) for role in roles)

    if job == "build":
        return (try_build(prober, plan, role) for role in complete(ways_to_build(subject, plan, member)))
    if job == "sift":
        return (try_build(prober, plan, role) for role in complete(ways_to_sift(plan, member)))
    if job == "sort":
        return (try_sort(prober, plan, role) for role in complete(ways_to_sort(prober.source, subject, plan, member)))
    return (try_role(prober, plan, job, role) for role in complete(ways_to_call(subject, plan, member, job)))


def best_attempt(prober: Prober, subject: Subject, plan: Plan, member: Member | None, job: str) -> Attempt | None:
    """Gives the way that did best, or else the likeliest. Returns None if the function's parameters do not suit the job."""
    best: Attempt | None = None
    for attempt in attempts_at(prober, subject, plan, member, job):
        if best is None or attempt.evidence.rank > best.evidence.rank and not is_whole_sort(best, member, job):
            best = attempt
        if attempt.evidence.quality == 1:
            break
    if best:
        best.role.quality, best.role.is_confirmed = best.evidence.quality, best.evidence.right_keys > 0
    return best
