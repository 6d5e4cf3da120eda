"""Finds the inputs that a heap does not promise to take, so that it is not blamed for them."""

import ast

from .adapter import LiveHeap, was_raised_on_purpose
from .plan import Plan
from .probing import SAMPLES, Prober, parts_of


def needs_distinct_keys(prober: Prober, plan: Plan) -> bool:
    """Tells whether the code refuses a key that it holds already, or finds its elements by their keys in a dict."""

    def probe(heap: LiveHeap) -> bool:
        keys = sorted(SAMPLES[1], reverse=plan.order == "max")
        heap.restart(keys, len(keys) + 1)
        parts = [part for value in (heap.handle, *map(heap.names.get, plan.globals)) for _, part in parts_of(value)]
        maps = [part for part in parts if isinstance(part, (dict, set)) and set(keys) <= set(part)]
        # A dict of lists or of counts has room for equal keys.
        if any(isinstance(one, set) or len({repr(one[key]) for key in keys if type(one[key]) is int}) > 1 for one in maps):
            return True
        before = heap.keys()
        try:
            heap.perform("insert", keys[2])
        except Exception as error:  # noqa: BLE001 - the user's code may raise anything
            return was_raised_on_purpose(error)
        return heap.keys() == before and len(before) == len(keys)

    return "insert" in plan.roles and not plan.is_standard and bool(prober.attempt(plan, probe))


def capacities(prober: Prober, plan: Plan) -> list[int]:
    """Lists the sizes at which a heap may be full: those near a number in its code, or near the length of its empty list."""
    if plan.is_standard or "{capacity}" in plan.make:
        return []
    constants = (node.value for one in prober.code.setup for node in ast.walk(one) if isinstance(node, ast.Constant))
    numbers = {value for value in constants if type(value) is int and 4 <= value <= 5_000}
    if plan.layout.size or plan.layout.is_padded:
        length = prober.look_at_new_heap(plan, lambda heap: len(heap.value_of(plan.layout.place, heap.handle)))
        numbers |= {length} if length and length >= 4 else set()
    return sorted({size for number in sorted(numbers)[:20] for size in (number - 1, number)})
