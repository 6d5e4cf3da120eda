"""Tries a heap's `build` and `sort` on a few keys, to tell whether they are meant for the job that the lab has for them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from .tracing import Counter

type Function = Callable[..., object]

# These keys are a min-heap, and stay one with None in front.
MIN_HEAP = [1, 3, 2, 5, 4, 7, 6]
NO_HEAP = [4, 1, 3, 7, 5, 2, 6]
# For each other function: its arguments, and the key that it then leaves on top of a min-heap.
MIN_HEAP_SIGNS: dict[str, tuple[list[int], list[int], int]] = {
    "insert": (MIN_HEAP, [0], 0),
    "extract": (MIN_HEAP, [], 2),
    "delete": (MIN_HEAP, [3], 1),
    "build": (NO_HEAP, [], 1),
}


def outcomes(function: Function, keys: list[int], *others: int) -> list[tuple[list[Any], object]]:
    """The keys that a call leaves and what it returns, with the root at index 0 and at index 1, unless it fails there."""
    found: list[tuple[list[Any], object]] = []
    for front in ([], [None]):
        given: list[Any] = [*front, *keys]
        try:
            result = Counter().watch(partial(function, given, *others))
        except BaseException:  # noqa: BLE001, S112 - the lab's own tests report a function that fails
            continue
        found.append(([key for key in given if key is not None], result))
    return found


def returns_a_new_list(function: Function) -> bool:
    """Whether it gives the keys back in a list, and leaves something else in the one that it was given."""
    for left, result in outcomes(function, NO_HEAP):
        returned = [key for key in result if key is not None] if isinstance(result, list) else []
        if len(returned) == len(NO_HEAP) and returned != left:
            return True
    return False


def sorts_a_min_heap_upwards(functions: dict[str, Function]) -> bool:
    """Whether `sort` ends in ascending order, although it stands beside the functions of a min-heap."""
    others = [name for name in MIN_HEAP_SIGNS if name in functions]
    if not others or all(left != sorted(MIN_HEAP) for left, _ in outcomes(functions["sort"], MIN_HEAP)):
        return False
    for name in others:
        keys, arguments, top = MIN_HEAP_SIGNS[name]
        if all(left[:1] != [top] for left, _ in outcomes(functions[name], keys, *arguments)):
            return False
    return True


def misfits_by_trial(functions: dict[str, Function]) -> dict[str, str]:
    """For each of these functions that does another job than the lab's: why."""
    misfits = {name: "new-list" for name in ("build", "sort") if name in functions and returns_a_new_list(functions[name])}
    fitting = {name: function for name, function in functions.items() if name not in misfits}
    if "sort" in fitting and sorts_a_min_heap_upwards(fitting):
        misfits["sort"] = "ascending"
    return misfits
