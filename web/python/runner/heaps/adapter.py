"""Drives one heap of the user's, by the lines of its plan."""

import dis
import math
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import FrameType, FunctionType
from typing import Any

from ..values import UserValue, show
from .plan import FIELDS, Plan, Role, compiled

type Key = UserValue

# However wrong the code is, no more of its list is read than this.
MOST_KEYS = 250_000
# Some heaps look at the children of a leaf, so the capacity is this much more than twice the keys.
SPARE_CAPACITY = 4
RAISE = dis.opmap["RAISE_VARARGS"]


class FullError(Exception):
    """The heap has a fixed capacity, and has refused a key for that reason."""


class AbsentError(Exception):
    """The key that is to be deleted or changed is not in the heap."""


@lru_cache(maxsize=200)
def reader(path: str) -> Callable[[Any], Any]:
    """Gives the function that follows a path such as `.priority` or `[0]`."""
    follow: Callable[[Any], Any] = eval(f"lambda value: value{path}")
    return follow


def item_name(number: int) -> str:
    return (item_name(number // 26 - 1) if number >= 26 else "") + chr(ord("a") + number % 26)


class LiveHeap:
    """The state of one heap between calls. `restart` makes it a new heap, which is quicker than making a new adapter."""

    def __init__(self, plan: Plan, names: dict[str, Any]) -> None:
        self.plan, self.layout, self.names = plan, plan.layout, names
        self.functions: dict[str, FunctionType] = {}
        self.handle: Any = None
        self.capacity = 0
        # A build that makes a new heap of fixed capacity may leave room for only this many keys.
        self.room_after_build: int | None = None
        # The key that each name was last given.
        self.keys_by_item: dict[Any, Key] = {}
        # If there is no list to read, this holds the keys that were put in and have not come out.
        self.ledger: list[Key] = []
        # If this is a list, each call is added to it as a line of Python.
        self.transcript: list[str] | None = None
        # The arguments of the call that is under way.
        self.arguments: tuple[Any, ...] = ()
        self.has_items = "{item}" in plan.element or any("{item}" in role.call for role in plan.roles.values())
        self.is_plain = plan.element == "{key}" and not self.has_items

    def function(self, template: str) -> FunctionType:
        if template not in self.functions:
            self.functions[template] = FunctionType(compiled(template), self.names)
        return self.functions[template]

    def value_of(self, expression: str, handle: UserValue, key: Key = None, item: UserValue = None) -> UserValue:
        return self.function("{r} = " + expression)(handle, key, item, None, None, None, None, None)[1]

    def make_room_for(self, most_keys: int) -> None:
        self.capacity, self.keys_by_item, self.ledger = 2 * most_keys + SPARE_CAPACITY, {}, []
        self.room_after_build = None

    def restart(self, keys: list[Key], most_keys: int) -> None:
        """Makes a heap that holds these keys, which are in heap order. No more than `most_keys` will ever be put in."""
        self.make_room_for(most_keys)
        if self.plan.is_list:
            self.handle = [None] * self.layout.base + self.elements_for(keys)
            if self.transcript is not None:
                self.transcript.append(f"h = {self.spelt_list(self.layout.base, keys)}")
        elif (loader := self.plan.loader) and (keys or self.plan.make not in loader.call):
            self.prepare(loader, keys=keys)()
        elif "insert" in self.plan.roles or not keys:
            self.prepare(Role("", self.plan.make))()
            for key in keys:
                self.perform("insert", key)

    def new_item(self, key: Key) -> UserValue:
        number = len(self.keys_by_item)
        item = number if self.plan.has_numbered_items else item_name(number)
        self.keys_by_item[item] = key
        return item

    def elements_for(self, keys: list[Key]) -> list[Any]:
        if self.plan.element == "{key}":
            return list(keys)
        return [self.value_of(self.plan.element, None, key, self.new_item(key)) for key in keys]

    def elements(self, handle: UserValue) -> list[Any]:
        layout = self.layout
        held = handle if layout.place == "{h}" else self.value_of(layout.place, handle)
        end = layout.base + (self.value_of(layout.size, handle) if layout.size else MOST_KEYS)
        elements = (held if type(held) is list else list(held))[layout.base : max(end, 0)]
        while layout.is_padded and elements and (elements[-1] is None or elements[-1] in (math.inf, -math.inf)):
            elements.pop()
        return elements

    def count(self) -> int:
        return len(self.elements(self.handle) if self.layout.place else self.ledger)

    def key_of(self, element: UserValue) -> Key:
        """An element that holds no key stands for itself, so that the lab can say what it is."""
        layout = self.layout
        try:
            if layout.key_path is None:
                return self.keys_by_item[reader(layout.item_path or "")(element)]
            key = reader(layout.key_path)(element)
            return -key if layout.is_negated else key
        except AttributeError, LookupError, TypeError:
            return element

    def keys(self, handle: UserValue = None) -> list[Key]:
        """Gives the keys in the order of the list. A heap without a list shows them sorted."""
        layout = self.layout
        if not layout.place:
            return sorted(self.ledger, reverse=self.plan.order == "max")
        elements = self.elements(self.handle if handle is None else handle)
        return elements if layout.key_path == "" and not layout.is_negated else [self.key_of(one) for one in elements]

    def keys_during(self, role: Role, frame: FrameType) -> list[Key] | None:
        """Gives the keys in the middle of a call, whose outermost frame this is. Returns None while they cannot be read."""
        variables = list(frame.f_locals.values())
        is_given_keys = "{keys}" in role.call
        given = self.arguments[FIELDS.index("keys")] if is_given_keys else self.handle
        is_sort = self.plan.roles.get("sort") is role
        sorts_a_plain_list = "{r} = {keys}" in role.call or (is_sort and "{h}" not in role.call)
        if self.plan.is_list or sorts_a_plain_list:
            # A function that returns a new list works on a copy, which is in one of its variables.
            is_one_line = "\n" not in role.call
            returns_a_list = role.call.startswith("{r} = ") if is_sort else is_one_line and "{h} =" in role.call
            copies = [one for one in variables if type(one) is list and one is not given and one]
            held = copies[0] if copies and returns_a_list else given
            front = role.front if held is given and is_given_keys else self.layout.base
            if self.plan.is_list or held is given:
                return [self.key_of(one) for one in held[front:MOST_KEYS]]
        # A heap that is being made is not the handle yet, but it is in one of the variables.
        for handle in variables if is_given_keys and self.plan.name else [self.handle]:
            with suppress(Exception):
                return self.keys(handle)
        return None

    def index_of(self, key: Key, likely_index: int | None) -> int:
        keys = self.keys()
        if likely_index is not None and keys[likely_index : likely_index + 1] == [key]:
            return likely_index
        if key not in keys:
            raise AbsentError
        return keys.index(key)

    def target_at(self, role: Role, index: int, new_key: Key) -> UserValue:
        if role.target == "index":
            return index + self.layout.base + role.index_shift
        element = self.elements(self.handle)[index]
        if role.target == "item":
            item = reader(self.layout.item_path or "")(element)
            if new_key is not None:
                self.keys_by_item[item] = new_key
            return item
        return element if role.target == "element" else self.key_of(element)

    def prepare(self, role: Role, key: Key = None, index: int = 0, keys: list[Key] | None = None) -> Callable[[], Any]:
        """Works out the arguments of a call. Gives the function that makes the call, and returns what that returns."""
        item = elements = None
        element = key
        if key is not None and not self.is_plain and not role.target:
            item = self.new_item(key)
            element = self.value_of(self.plan.element, None, key, item)
        if keys is not None:
            self.keys_by_item = {}
            elements = [None] * role.front + self.elements_for(keys)
            follows_the_constructor = role.call.startswith(self.plan.make + "\n")
            chooses_the_capacity = "{capacity}" in self.plan.make and not follows_the_constructor
            self.room_after_build = len(keys) if chooses_the_capacity else None
        target = self.target_at(role, index, key) if role.target else None
        size = 0
        if "{size}" in role.call and role.call != self.plan.make:
            size = self.count() if keys is None else len(keys)
        self.arguments = arguments = (self.handle, key, item, element, target, elements, size, self.capacity)
        if self.transcript is not None:
            self.transcript += self.spelt(role, index, keys)
        function = self.function(role.call)

        def call() -> UserValue:
            self.handle, result = function(*arguments)
            return result

        return call

    def conclude(self, job: str, role: Role, key: Key, result: UserValue) -> list[Key]:
        """Gives the key that a call has returned, in a list. That list is empty if the function returns no key."""
        given = [] if role.result is None else [self.key_in(role, result)]
        # Many a peek gives False in place of the key 0, and Python takes the two for equal.
        if job == "peek" and result is False and 0 in self.keys():
            return [0]
        if not self.layout.place and job != "peek":
            self.ledger += [key] if job == "insert" else []
            if given and given[0] in self.ledger:
                self.ledger.remove(given[0])
        return given

    def key_in(self, role: Role, result: UserValue) -> Key:
        try:
            found = reader(role.result or "")(result)
            return self.keys_by_item[found] if role.gives_item else found
        except AttributeError, LookupError, TypeError:
            return result

    def sorted_keys(self, role: Role, result: UserValue, count: int) -> list[Key]:
        """Reads the result of a sort of `count` keys. The heap's own list may have unused places after them."""
        if not isinstance(result, list):
            return [result]
        is_own_list = role.call.endswith(self.layout.place) and bool(self.layout.size or self.layout.is_padded)
        end = role.front_of_result + (count if is_own_list else MOST_KEYS)
        return [self.key_in(role, element) for element in result[role.front_of_result : end]]

    def may_be_full(self) -> bool:
        if self.room_after_build is not None:
            return self.count() >= self.room_after_build
        return bool(self.plan.capacities) and self.count() in self.plan.capacities

    def guarded(self, call: Callable[[], Any]) -> UserValue:
        """Makes the call of an insert, and raises `FullError` if a heap at its fixed capacity refuses the key."""
        if not self.may_be_full():
            return call()
        count = self.count()
        try:
            result = call()
        except Exception as error:
            is_past_the_end = isinstance(error, IndexError) and bool(self.layout.size)
            if self.count() == count and (is_past_the_end or was_raised_on_purpose(error)):
                raise FullError from error
            raise
        if self.count() == count and self.layout.place:
            raise FullError
        return result

    def perform(self, job: str, key: Key = None, index: int = 0, keys: list[Key] | None = None) -> list[Key]:
        """Calls the function for a job. Gives what `conclude` does or, for a sort, the sorted keys."""
        role = self.plan.roles[job]
        count = len(self.keys() if keys is None else keys) if job == "sort" else 0
        call = self.prepare(role, key, index, keys)
        result = self.guarded(call) if job == "insert" else call()
        return self.sorted_keys(role, result, count) if job == "sort" else self.conclude(job, role, key, result)

    def spelt_element(self, key: Key, item: UserValue) -> str:
        return self.plan.element.format(key=repr(key), item=repr(item))

    def spelt_list(self, front: int, keys: list[Key]) -> str:
        items = list(self.keys_by_item) or [None] * len(keys)
        elements = [self.spelt_element(key, item) for key, item in zip(keys, items, strict=False)]
        return f"[{', '.join(['None'] * front + elements)}]"

    def spelt(self, role: Role, index: int, keys: list[Key] | None) -> list[str]:
        """Writes the call that is under way as lines that the user could type."""
        _, key, item, _, target, _, size, capacity = self.arguments
        stored = f"{self.layout.place.format(h='h')}[{index + self.layout.base}]"
        text = role.call.format(
            h="h",
            r="result",
            key=repr(key),
            item=repr(item),
            element=self.spelt_element(key, item),
            target=stored if role.target == "element" else show(target),
            keys=self.spelt_list(role.front, keys or []),
            size=size,
            capacity=capacity,
        )
        return [line for line in text.split("\n") if line]


def was_raised_on_purpose(error: BaseException) -> bool:
    """Tells whether an exception comes from a `raise` or an `assert`, and not from a slip such as a wrong index."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return trace is not None and trace.tb_frame.f_code.co_code[trace.tb_lasti] == RAISE
