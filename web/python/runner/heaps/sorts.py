"""Tries whether a function sorts, and finds whether it takes any list or needs a heap."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from ..scopes import needed_by
from ..source import Source
from .adapter import LiveHeap
from .members import Member
from .plan import Plan, Role
from .probing import SAMPLES, Attempt, Evidence, Prober, as_heap, calls_of, same_keys
from .storage import fronts_of, returns_something
from .subjects import Subject
from .vocabulary import HEAP_WORD, suggests, words_of


def ways_to_sort(source: Source, subject: Subject, plan: Plan, member: Member) -> Iterator[Role]:
    """Lists the ways to sort with a function. Those that are given any list come before those that are given a heap."""
    place = plan.layout.place
    gives_a_result = returns_something(member) or member.is_a_generator()

    def calls_with(*values: str) -> list[str]:
        return [member.run_to_its_end(call) for call in calls_of(member, list(values))]

    calls: list[str] = []
    if not (plan.is_standard and member.name == "sort" and count_loops(member) < 2):
        before = f"{subject.make}\n" if member.callee.startswith("{h}") or subject.globals else ""
        calls += [f"{before}{{r}} = {call}" for call in calls_with("{keys}") if gives_a_result]
        calls += [f"{before}{{r}} = {{keys}}\n{call}" for call in calls_with("{r}")]
        calls += [f"{before}{call}\n{{r}} = {place}" for call in calls_with("{keys}") if before and place]
    is_a_plain_function = subject.is_list and not subject.name
    needs_its_own_build = is_a_plain_function and is_never_given_a_heap(source, member)
    if not needs_its_own_build and (not subject.name or member.callee.startswith("{h}") or subject.is_list):
        for call in calls_with("{h}") if subject.takes_heap else calls_with():
            ends = [f"{{r}} = {call}"] * gives_a_result + [f"{call}\n{{r}} = {place}"] * bool(place)
            calls += [f"{{h}} = {subject.make_from_keys}\n{end}" for end in ends if subject.make_from_keys]
            calls += [f"{subject.fill}\n{end}" for end in ends if subject.fill and not plan.loader]
            calls += ends if subject.is_list or "insert" in plan.roles or plan.loader else []
    for call in calls:
        for front in fronts_of(subject, plan) if "{keys}" in call else [0]:
            yield Role(member.name, call, member.line, front=front)


def count_loops(member: Member) -> int:
    """Counts the loops of a function, and the calls that stand outside any loop. A whole heapsort has two or more."""
    body = member.node.body if isinstance(member.node, ast.FunctionDef) else []
    calls = [one for one in body if isinstance(one, (ast.Expr, ast.Assign)) and isinstance(one.value, ast.Call)]
    builds = [one for one in calls if "heap" in ast.unparse(one).lower() or "build" in ast.unparse(one).lower()]
    return len(builds) + sum(isinstance(one, (ast.For, ast.While)) for one in body)


def try_sort(prober: Prober, plan: Plan, role: Role) -> Attempt:
    attempt = Attempt(role, Evidence())
    sorted_lists: list[list[Any]] = []
    for sample in SAMPLES:

        def probe(heap: LiveHeap, sample: list[int] = sample) -> list[Any]:
            keys = sample if "{keys}" in role.call else as_heap(sample, plan.order)
            heap.make_room_for(len(keys))
            if "{keys}" not in role.call:
                heap.restart(keys, len(keys))
            result = heap.prepare(role, keys=keys if "{keys}" in role.call else None)()
            for front in (0, 1):
                for path, gives_item in [("", False), ("", True), (plan.layout.key_path or "", False)]:
                    reading = replace(role, front_of_result=front, result=path, gives_item=gives_item)
                    if same_keys(found := heap.sorted_keys(reading, result, len(keys)), keys):
                        role.front_of_result, role.result, role.gives_item = front, path, gives_item
                        return found
            attempt.has_right_count |= isinstance(result, list) and abs(len(result) - len(keys)) <= 1
            return []

        found = prober.attempt(plan, probe, attempt.evidence) or []
        attempt.evidence.add(bool(found), False)
        sorted_lists += [found] if found else []
        if attempt.evidence.is_hopeless():
            break
    if not sorted_lists:
        role.front_of_result = role.front if "{keys}" in role.call else plan.layout.base
    falls = sum(1 if one > other else -1 for keys in sorted_lists for one, other in pairwise(keys))
    # A sort that leaves its keys in no clear direction is held to the usual one.
    role.sorts_descending = 3 * falls > sum(len(keys) - 1 for keys in sorted_lists)
    attempt.evidence.right_order = sum(keys == sorted(keys, reverse=role.sorts_descending) for keys in sorted_lists)
    return attempt


def is_whole_sort(attempt: Attempt, member: Member | None, job: str) -> bool:
    """Tells whether a sort sets out to take any list. If its build is wrong, it must not pass for one that needs a heap."""
    if job != "sort" or member is None or "{keys}" not in attempt.role.call or not attempt.evidence.right_keys:
        return False
    right_order = attempt.evidence.right_order
    return right_order >= 3 or (count_loops(member) >= 2 and (right_order >= 1 or starts_with_a_build(member)))


def starts_with_a_build(member: Member) -> bool:
    """Tells whether a function calls a build, or goes over the first half of its list, before its last loop."""
    body = member.node.body if isinstance(member.node, ast.FunctionDef) else []
    loops = [position for position, one in enumerate(body) if isinstance(one, (ast.For, ast.While))]
    for part in (part for one in body[: max(loops, default=0)] for part in ast.walk(one)):
        match part:
            case ast.BinOp(op=ast.FloorDiv() | ast.Div(), right=ast.Constant(value=2)):
                return True
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)) if suggests(name, "build"):
                return True
    return False


def is_never_given_a_heap(source: Source, sort: Member) -> bool:
    """Tells whether a heapsort has to do its own build, since nothing else in the code would make a heap for it."""
    if "heapsort" not in words_of(sort.name).replace(" ", "") or any("heap" in name.lower() for name in sort.parameters[:1]):
        return False
    own = needed_by([sort.name], source.definitions) | {sort.name}
    others = [node for node in source.tree.body if getattr(node, "name", "") not in own]
    called = {ast.unparse(part.func) for node in others for part in ast.walk(node) if isinstance(part, ast.Call)}
    if sort.name in called:
        return not any(name in source.definitions or HEAP_WORD.search(words_of(name)) for name in called - {sort.name})
    return not any(isinstance(node, (ast.FunctionDef, ast.ClassDef)) for node in others)
