"""What all probes share: their keys, the ways to hand a function its arguments, and a safe way to try a call."""

import ast
import heapq
import inspect
import itertools
import random
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ..isolation import MODULE
from ..metering import MeteredCode
from ..scopes import DRIVER_NAME, globals_used
from ..source import Source
from ..values import UserValue, fields_of
from .adapter import LiveHeap, was_raised_on_purpose
from .global_state import global_names
from .members import Member
from .plan import Order, Plan, Role
from .vocabulary import is_named_like

TICKS_FOR_A_PROBE = 3_000
# However many functions and classes the code has, no more probes are made than this.
MOST_PROBES = 30_000
# The keys are distinct, and so large that none can be mistaken for an index or a size.
# The first four sizes are both odd and even, since a function that fails on all of them is given up.
SAMPLES = [random.Random(size).sample(range(200, 800, 10), size) for size in (7, 5, 8, 3, 9, 6)]
LOWEST, HIGHEST = 105, 905
# For each field of a template, the kinds of parameter that it suits.
SUITS = {"{h}": "list", "{keys}": "list", "{r}": "list", "{size}": "size", "{key}": "key", "{element}": "key", "{item}": "item"}


def is_heap(keys: list[Any], order: Order, parent_of: Callable[[int], int] = lambda child: (child - 1) // 2) -> bool:
    pairs = ((keys[parent_of(child)], keys[child]) for child in range(1, len(keys)))
    return all(parent <= child if order == "min" else parent >= child for parent, child in pairs)


def as_heap(keys: list[int], order: Order) -> list[int]:
    """Arranges the keys as a heap. A max-heap gets the mirror image of each key, so that both orders are tried alike."""
    heap = list(keys)
    heapq.heapify(heap)
    return heap if order == "min" else [1_000 - key for key in heap]


def same_keys(one: list[Any], other: list[Any]) -> bool:
    return len(one) == len(other) and all(type(key) in (int, float) for key in one) and sorted(one) == sorted(other)


def parts_of(value: UserValue, depth: int = 2) -> Iterator[tuple[str, Any]]:
    """Gives a value and the values inside it, nearest first, each with the path that leads to it."""
    level = [("", value)]
    for _ in range(depth + 1):
        yield from level
        level = [(path + step, part) for path, held in level for step, part in steps_into(held)]


def steps_into(value: UserValue) -> list[tuple[str, Any]]:
    if isinstance(value, (list, tuple)) and not fields_of(value):
        return [(f"[{index}]", part) for index, part in enumerate(value)] if len(value) <= 4 else []
    if isinstance(value, dict):
        return [(f"[{key!r}]", part) for key, part in value.items() if isinstance(key, str) and key.isidentifier()][:12]
    return [(f".{name}", part) for name, part in fields_of(value).items() if name.isidentifier()][:24]


def is_no_size(parameter: str) -> bool:
    """An index must not be taken for a size, or `sift_down(a, i)` would look like a build."""
    return is_named_like(parameter, "index") or is_named_like(parameter, "depth")


def calls_of(member: Member, values: list[str], target: str = "") -> list[str]:
    """Lists the ways to call a function with these values, those first that suit the names of its parameters best.

    If the function needs one more argument, that may be the size. `target` is the kind of the value `{target}`.
    """
    if member.required == len(values) + 1 and ("{h}" in values or "{keys}" in values or "{r}" in values):
        values = [*values[:1], "{size}", *values[1:]]
    if not member.required <= len(values) <= len(member.parameters):
        return []

    def fit(arguments: tuple[str, ...]) -> int:
        kinds = [SUITS.get(value, "key" if target == "element" else target) for value in arguments]
        return sum(is_named_like(name, kind) for name, kind in zip(member.parameters, kinds, strict=False))

    def is_sound(arguments: tuple[str, ...]) -> bool:
        return "{size}" not in arguments or not is_no_size(member.parameters[arguments.index("{size}")])

    orders = sorted(itertools.permutations(values), key=fit, reverse=True)
    flag = [member.flag] if member.flag else []
    return [f"{member.callee}({', '.join([*arguments, *flag])})" for arguments in orders if is_sound(arguments)][:6]


@dataclass
class Evidence:
    """What some probes of one function have shown."""

    tried: int = 0
    # In so many the function left the right keys, and in so many it also left them in the right order.
    right_keys: int = 0
    right_order: int = 0
    errors: list[BaseException] = field(default_factory=list)

    @property
    def quality(self) -> float:
        return self.right_order / max(self.tried, 1)

    @property
    def rank(self) -> tuple[int, int]:
        return self.right_order, self.right_keys

    def add(self, has_right_keys: bool, has_right_order: bool) -> None:
        self.tried += 1
        self.right_keys += has_right_keys
        self.right_order += has_right_keys and has_right_order

    def is_hopeless(self) -> bool:
        return self.tried >= 4 and not self.right_keys


@dataclass
class Attempt:
    role: Role
    evidence: Evidence
    # Whether the function left the heap as it was in every probe, and raised no exception but one of its own.
    has_declined: bool = False
    # Whether the function ever changed the heap and left as many keys as it should, though not the right ones.
    has_right_count: bool = False


class Prober:
    """Tries calls on the metered copy of the code. If `may_try` is false, no call is made, and only names are left to go by."""

    def __init__(self, code: MeteredCode, may_try: bool) -> None:
        self.code, self.source = code, code.source
        self.may_try = may_try
        self.probes_left = MOST_PROBES if may_try else 0
        self.shares_state = has_shared_state(code)
        self.global_names = global_names(code.source)

    def attempt[T](self, plan: Plan, work: Callable[[LiveHeap], T], evidence: Evidence | None = None) -> T | None:
        """Does some work on a new heap. Returns None if that raises an exception, which is then noted in the evidence."""
        if self.probes_left <= 0:
            return None
        self.probes_left -= 1
        if self.shares_state:
            self.code.set_up()
        self.code.allow(TICKS_FOR_A_PROBE)
        try:
            return work(LiveHeap(plan, self.code.names))
        except BaseException as error:  # noqa: BLE001 - the user's code may raise anything
            if evidence is not None:
                evidence.errors.append(error)
            return None

    def new_heap(self, plan: Plan) -> LiveHeap | None:
        """Makes an empty heap. Returns None if that fails."""

        def make(heap: LiveHeap) -> LiveHeap:
            heap.restart([], 1)
            return heap

        return self.attempt(plan, make)

    def look_at_new_heap[T](self, plan: Plan, look: Callable[[LiveHeap], T]) -> T | None:
        heap = self.new_heap(plan)
        with suppress(Exception):
            return look(heap) if heap else None
        return None

    def wants_another_container(self, error: BaseException) -> bool:
        """Tells whether an exception shows that a function wants an object or a dict where it was given a list."""
        if isinstance(error, AttributeError) and isinstance(error.obj, list):
            calls = (node.func for node in self.source.nodes if isinstance(node, ast.Call))
            return not any(isinstance(called, ast.Attribute) and called.attr == error.name for called in calls)
        return isinstance(error, TypeError) and str(error).endswith("indices must be integers or slices, not str")

    def is_ever_set(self, attribute: str | None) -> bool:
        uses = (node for node in self.source.nodes if isinstance(node, ast.Attribute) and node.attr == attribute)
        return any(isinstance(node.ctx, ast.Store) for node in uses)

    def is_a_misspelling(self, error: BaseException) -> bool:
        """Tells whether an exception comes from a wrong name or the wrong brackets, which no other argument could mend."""
        if isinstance(error, NameError):
            return isinstance(error, UnboundLocalError) or error.name not in self.global_names
        if isinstance(error, AttributeError):
            is_ours = type(error.obj).__module__ == MODULE or inspect.ismodule(error.obj) or inspect.isroutine(error.obj)
            return is_ours and not self.is_ever_set(error.name)
        if isinstance(error, TypeError) and str(error) == "'list' object is not callable":
            called = {ast.unparse(node.func) for node in self.source.nodes if isinstance(node, ast.Call)}
            return not called.isdisjoint(lists_in(self.source))
        return (
            isinstance(error, TypeError) and re.search("method'( object is not subscriptable| and 'int')", str(error)) is not None
        )

    def is_own_mistake(self, error: BaseException) -> bool:
        """Tells whether an exception is a slip in the code. Otherwise it may mean that the code was called in a wrong way."""
        if self.is_a_misspelling(error):
            return True
        if isinstance(error, AttributeError):
            return isinstance(error.obj, list) and not self.is_ever_set(error.name) and not self.wants_another_container(error)
        if isinstance(error, TypeError):
            is_a_fraction_as_index = "integer" in str(error) and "float" in str(error)
            return is_a_fraction_as_index or "positional argument" in str(error)
        slips = (IndexError, RecursionError, StopIteration, ZeroDivisionError, MemoryError)
        return isinstance(error, slips) and not was_raised_on_purpose(error)


def lists_in(source: Source) -> Iterator[str]:
    """Gives the expressions that the code itself treats as lists."""
    for node in source.nodes:
        match node:
            case ast.Subscript(value=held) | ast.Assign(targets=[held], value=ast.List()):
                yield ast.unparse(held)


def has_shared_state(code: MeteredCode) -> bool:
    """Tells whether a call can leave something behind in a global, in a class or in a default argument."""
    for node in code.source.nodes:
        match node:
            case ast.Global():
                return True
            case ast.ClassDef(body=body) if any(holds_a_container(part) for part in body if not hasattr(part, "body")):
                return True
            case ast.arguments(defaults=defaults) if any(map(holds_a_container, defaults)):
                return True
            case ast.Attribute(value=ast.Name(id=name), ctx=ast.Store()) if isinstance(code.names.get(name), type):
                return True
    own = (node for name, node in code.source.definitions.items() if not DRIVER_NAME.match(name))
    used = {name for node in own if isinstance(node, (ast.FunctionDef, ast.ClassDef)) for name in globals_used(node)}
    return any(isinstance(code.names.get(name), (list, dict, set)) for name in used)


def holds_a_container(node: ast.AST) -> bool:
    if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__slots__":
        return False
    value = getattr(node, "value", None) if isinstance(node, ast.stmt) else node
    is_made = isinstance(value, ast.Call) and ast.unparse(value.func) in ("list", "dict", "set")
    return is_made or isinstance(value, (ast.List, ast.Dict, ast.Set, ast.BinOp, ast.ListComp))
