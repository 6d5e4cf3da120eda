"""The user's values, as JSON for the lab and as text for people. Both are bounded."""

import math
import reprlib
from collections import deque
from collections.abc import Mapping
from types import MemberDescriptorType, SimpleNamespace
from typing import Any

from .isolation import MODULE

# A value that the user's code has made, about which nothing is known.
type UserValue = Any

type Json = None | bool | int | float | str | list[Json] | dict[str, Json]

DEEPEST = 8
# JSON holds whole numbers exactly up to here.
EXACT = 2**53
LONGEST_TEXT = 10_000
LONGEST_SHOWN = 300


class TooLargeError(Exception):
    """A value has more parts than there is room for."""


class Encoder:
    """Makes JSON of values, until it has met so many parts."""

    def __init__(self, room: int) -> None:
        self.room = room

    def encode(self, value: object, depth: int = 0) -> Json:
        self.room -= 1
        if self.room < 0 or depth > DEEPEST:
            raise TooLargeError
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, int) and abs(value) <= EXACT:
            return int(value)
        if isinstance(value, float):
            return value if math.isfinite(value) else str(value)
        if isinstance(value, str):
            self.room -= len(value) // 100
            return value[:LONGEST_TEXT]
        if isinstance(value, (list, tuple, set, frozenset, deque)):
            return [self.encode(item, depth + 1) for item in value]
        if isinstance(value, Mapping):
            return {str(key): self.encode(item, depth + 1) for key, item in value.items()}
        return show(value)


def fields_of(value: object) -> dict[str, object]:
    """Gives the fields of a namespace or an object of the user's class, whether they are in a dict, in slots or in the class."""
    kind = type(value)
    if kind.__module__ != MODULE and kind is not SimpleNamespace:
        return {}
    fields: dict[str, object] = {}
    for owner in kind.__mro__:
        for name, held in vars(owner).items() if owner.__module__ == MODULE else ():
            is_shared = isinstance(held, (list, int)) and not name.startswith("__")
            if (is_shared or isinstance(held, MemberDescriptorType)) and hasattr(value, name):
                fields[name] = getattr(value, name)
    return fields | getattr(value, "__dict__", {})


class Brief(reprlib.Repr):
    def repr_instance(self, x: object, level: int) -> str:
        """An object without a `__repr__` is shown by its fields, since its address would differ from run to run."""
        if type(x).__repr__ is not object.__repr__:
            return super().repr_instance(x, level)
        fields = list(getattr(x, "__dict__", {}).items())[: self.maxdict if level > 0 else 0]
        return f"{type(x).__name__}({', '.join(f'{name}={self.repr1(item, level - 1)}' for name, item in fields)})"


BRIEF = Brief(maxlevel=3, maxlist=40, maxtuple=40, maxset=40, maxfrozenset=40, maxdeque=40, maxdict=20, maxother=200)


def show(value: object) -> str:
    text = BRIEF.repr(value)
    return text if len(text) <= LONGEST_SHOWN else text[:LONGEST_SHOWN] + "…"
