"""Measures what an insert and an extract cost as the heap grows."""

import random
from collections.abc import Callable
from typing import Any

from ..values import UserValue
from .adapter import LiveHeap
from .plan import Plan
from .probing import Prober, as_heap

SIZES = (7, 15, 31, 63, 127, 255, 511)
TICKS_FOR_A_SIZE = 250_000


class Tally:
    def __init__(self) -> None:
        self.comparisons = 0
        # Tests for equality are no comparisons of the order, but a search through the list is made of them.
        self.equalities = 0


def counting_keys(tally: Tally) -> Callable[[int], int]:
    """Gives a kind of whole number that adds each of its comparisons to the tally."""

    def counted(compare: Callable[[int, Any], bool]) -> Callable[[int, Any], bool]:
        def method(key: int, other: UserValue) -> bool:
            tally.equalities += compare is int.__eq__
            tally.comparisons += compare is not int.__eq__
            return compare(key, other)

        return method

    methods: dict[str, Any] = {name: counted(getattr(int, name)) for name in ("__lt__", "__le__", "__gt__", "__ge__", "__eq__")}
    kind: type = type("int", (int,), {**methods, "__hash__": int.__hash__, "__neg__": lambda key: kind(-int(key))})
    return kind


def costs_at(prober: Prober, heap: LiveHeap, size: int) -> dict[str, list[int]]:
    """Gives the comparisons and all the work of the worst of a few inserts, and of a few extracts."""
    tally, plan = Tally(), heap.plan
    key = counting_keys(tally)
    prober.code.allow(TICKS_FOR_A_SIZE)
    keys = as_heap(random.Random(size).sample(range(0, 2_000, 2), size), plan.order)
    heap.restart([key(one) for one in keys], size + 3)
    worst: dict[str, list[int]] = {}
    for new in (min(keys) - 1, max(keys) + 1, keys[size // 2] + 1):
        for job in [job for job in ("insert", "extract") if job in plan.roles]:
            prober.code.allow(TICKS_FOR_A_SIZE)
            role = plan.roles[job]
            call = heap.prepare(role, key(new) if job == "insert" else None)
            tally.comparisons = tally.equalities = 0
            call()
            cost = [tally.comparisons, tally.comparisons + tally.equalities + prober.code.used()]
            worst[job] = [max(pair) for pair in zip(cost, worst.get(job, cost), strict=True)]
    return worst


def measure(prober: Prober, plan: Plan) -> dict[str, list[list[int]]]:
    """For each of the two jobs, lists the size, the comparisons and the work. It stops at a size that the heap cannot reach."""
    series: dict[str, list[list[int]]] = {}
    for size in SIZES if plan.roles.keys() & {"insert", "extract"} else ():
        costs = prober.attempt(plan, lambda heap: costs_at(prober, heap, size))  # noqa: B023
        if costs is None:
            break
        for job, cost in costs.items():
            series.setdefault(job, []).append([size, *cost])
    return series
