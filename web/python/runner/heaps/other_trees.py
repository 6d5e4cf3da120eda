"""Tells a list that is a wrong binary heap from one that is rightly something else, such as a heap with three children."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from .adapter import LiveHeap
from .arguments import possible_arities
from .plan import Order, Plan, Role
from .probing import Prober, is_heap, same_keys
from .results_only import TICKS_FOR_A_SEQUENCE, gives_right_results, without_a_list
from .signs import Signs
from .sorts import try_sort
from .storage import ORDERS, filled

type ParentOf = Callable[[int], int]

# With so many keys, a wrong binary heap is not a right heap of another shape by chance.
KEYS = 300
LISTS = 3


def with_children(arity: int) -> ParentOf:
    return lambda child: (child - 1) // arity


def other_shapes(signs: Signs, plan: Plan) -> list[ParentOf]:
    """Lists the trees that the code may mean, going by its formulas, other than the binary one."""
    shapes = [with_children(arity) for arity in possible_arities(signs.source)]
    # The formulas for a root at index 1 also work from index 0, where they give the root a single child. An insert alone
    # does not show that this is meant, since `i // 2` is also the commonest slip.
    if plan.layout.base == 0 and plan.roles.keys() & {"build", "extract"} and not signs.counts_from_zero():
        shapes.append(lambda child: child // 2)
    return shapes


def order_of_another_tree(prober: Prober, signs: Signs, plan: Plan) -> Order | None:
    """Gives the order of a list that is a heap of another shape. Returns None if it is a binary heap, or no heap at all."""
    roles = [plan.roles[job] for job in ("insert", "build") if job in plan.roles]
    shapes = other_shapes(signs, plan)
    if not roles or not shapes:
        return None

    def fill(heap: LiveHeap) -> list[list[Any]]:
        prober.code.allow(len(roles) * TICKS_FOR_A_SEQUENCE)
        samples = [random.Random(seed).sample(range(1, 1_000), KEYS) for seed in range(LISTS)]
        return [held for role in roles for keys in samples if same_keys(held := filled(heap, role, keys), keys)]

    lists = prober.attempt(replace(plan, is_list=False), fill) or []
    if len(lists) < LISTS * len(roles):
        return None
    for order in ORDERS:
        fits_another = any(all(is_heap(keys, order, shape) for keys in lists) for shape in shapes)
        if fits_another and not all(is_heap(keys, order) for keys in lists):
            return order
    return None


def sort_of_any_list(prober: Prober, plan: Plan) -> Role | None:
    """Gives the plan's sort. One that needs a heap cannot be given the lab's, so it is called after the code's own build."""
    sort, build = plan.roles.get("sort"), plan.roles.get("build")
    if sort is None or "{keys}" in sort.call:
        return sort
    if build is None:
        return None
    attempt = try_sort(prober, plan, replace(sort, call=f"{build.call}\n{sort.call}", front=build.front))
    return replace(attempt.role, quality=attempt.evidence.quality) if attempt.evidence.right_keys else None


def plan_for_another_structure(prober: Prober, signs: Signs, plan: Plan) -> Plan | None:
    """Some code keeps its keys in a list, but not as a binary heap. Gives the plan for as much of it as can be judged.

    Returns None if the list is meant as a binary heap.
    """
    by_results = without_a_list(plan)
    insert, extract = plan.roles.get("insert"), plan.roles.get("extract")
    has_results = insert is not None and extract is not None and extract.result is not None
    if order := order_of_another_tree(prober, signs, plan):
        if has_results:
            # An extract that disagrees with an insert by `i // 2` shows that this is a slip after all.
            is_meant = possible_arities(signs.source) or gives_right_results(prober, replace(by_results, order=order))
            return replace(by_results, order=order) if is_meant else None
        sort = sort_of_any_list(prober, plan)
        return replace(plan, order=order, roles={"sort": sort} if sort else {})
    if not (insert and extract and has_results) or insert.quality == extract.quality == 1:
        return None
    # A list in descending order looks like a max-heap, but a queue that takes keys from its end gives the least first.
    for order in dict.fromkeys((plan.order, *ORDERS)):
        if gives_right_results(prober, replace(by_results, order=order)):
            confirmed = {job: replace(plan.roles[job], is_confirmed=True, quality=1) for job in ("insert", "extract")}
            return replace(by_results, order=order, roles=by_results.roles | confirmed)
    return None
