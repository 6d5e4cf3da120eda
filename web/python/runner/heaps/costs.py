"""Measures what an insert, an extract and a delete by index cost as the heap grows."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

from ..values import UserValue
from .adapter import LiveHeap
from .plan import Plan
from .probing import Prober, as_heap, parts_of

# For each job, the comparisons and all the work of its worst call.
type Costs = dict[str, tuple[int, int]]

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


def contents(heap: LiveHeap) -> list[Any]:
    """Gives a copy of what the heap's list holds. If only results are judged, that is any list with room for all the keys."""
    if heap.layout.place:
        return list(heap.keys())
    roots = [heap.handle, *map(heap.names.get, heap.plan.globals)]
    lists = (part for root in roots for _, part in parts_of(root) if isinstance(part, list))
    return next((list(one) for one in lists if len(one) >= heap.count()), [])


def places_changed(before: list[Any], after: list[Any]) -> int:
    """Counts the places that hold another element now. This shows the work of a built-in such as `list.pop(0)`."""

    def is_same(one: UserValue, other: UserValue) -> bool:
        return one is other or (isinstance(one, (int, float)) and one == other)

    return sum(not is_same(one, other) for one, other in zip(before, after, strict=False))


class Gauge:
    """Fills a heap with keys that count their comparisons, and keeps the worst cost of each job on it."""

    def __init__(self, prober: Prober, heap: LiveHeap, size: int) -> None:
        self.code, self.heap, self.tally = prober.code, heap, Tally()
        self.counting = counting_keys(self.tally)
        self.keys = as_heap(random.Random(size).sample(range(0, 2_000, 2), size), heap.plan.order)
        self.worst: Costs = {}
        self.code.allow(TICKS_FOR_A_SIZE)
        heap.restart([self.counting(key) for key in self.keys], size + 3)

    def take(self, job: str, key: int | None = None, index: int = 0) -> None:
        """Measures one call, if the heap has a function for the job."""
        heap, tally = self.heap, self.tally
        role = heap.plan.roles.get(job)
        if role is None:
            return
        before = contents(heap)
        call = heap.prepare(role, None if key is None else self.counting(key), index)
        self.code.allow(TICKS_FOR_A_SIZE)
        tally.comparisons = tally.equalities = 0
        result = call()
        comparisons, work = tally.comparisons, tally.comparisons + tally.equalities + self.code.used()
        heap.conclude(job, role, key, result)
        work += places_changed(before, contents(heap))
        most_comparisons, most_work = self.worst.get(job, (0, 0))
        self.worst[job] = max(comparisons, most_comparisons), max(work, most_work)


def insert_and_extract_costs(prober: Prober, size: int, heap: LiveHeap) -> Costs:
    gauge = Gauge(prober, heap, size)
    for key in (min(gauge.keys) - 1, max(gauge.keys) + 1, gauge.keys[size // 2] + 1):
        gauge.take("insert", key)
        gauge.take("extract")
    return gauge.worst


def delete_costs(prober: Prober, size: int, heap: LiveHeap) -> Costs:
    """Deletes a leaf, a key in the middle, a child of the root and the root."""
    gauge = Gauge(prober, heap, size)
    for index in (size - 2, size // 4, 1, 0):
        gauge.take("delete", index=index)
    return gauge.worst


def measure(prober: Prober, plan: Plan) -> dict[str, list[list[int]]]:
    """For each job, lists the size, the comparisons and the work. A series stops at a size that the heap cannot reach."""
    series: dict[str, list[list[int]]] = {}
    for jobs, costs_at in (({"insert", "extract"}, insert_and_extract_costs), ({"delete"}, delete_costs)):
        for size in SIZES if plan.roles.keys() & jobs else ():
            costs = prober.attempt(plan, partial(costs_at, prober, size))
            if costs is None:
                break
            for job, cost in costs.items():
                series.setdefault(job, []).append([size, *cost])
    return series
