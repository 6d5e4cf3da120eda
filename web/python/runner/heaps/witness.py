"""Runs the whole file as its author would, and notes how each function fares there."""

import sys
from collections import defaultdict
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from ..isolation import MODULE, fresh_globals
from ..source import FILE, Source
from ..top_level import attempt
from ..tracing import MOST_LINES, Counter, TraceFunction
from ..values import UserValue
from .probing import parts_of

type Lists = list[list[Any]]

# The driver is stopped after so many lines, so that a benchmark does not hold the verdict up.
LINES_FOR_THE_DRIVER = 20_000
# A shorter list is often in order by chance, and a longer one is slow to copy.
TELLING_LENGTHS = range(6, 1_000)
MOST_CALLS_NOTED = 20


@dataclass
class Testimony:
    """What the driver's calls of one function have shown."""

    started: int = 0
    returned: int = 0
    # For each of the first calls that has changed or made a list, the lists that it was given and those new ones.
    changes: list[tuple[Lists, Lists]] = field(default_factory=list)

    @property
    def always_returns(self) -> bool:
        return self.started == self.returned > 0


def lists_in(values: list[UserValue]) -> Lists:
    """Copies the lists of numbers or texts in some values. The first place of each may be unused."""
    parts = (part for value in values for _, part in parts_of(value, depth=1))
    lists = (part for part in parts if type(part) is list and len(part) in TELLING_LENGTHS)
    return [list(one) for one in lists if {*map(type, one[1:])} in ({int}, {float}, {str})]


class Witness(Counter):
    """Follows the calls of the functions that start on the given lines."""

    def __init__(self, first_lines: set[int]) -> None:
        super().__init__()
        self.lines = MOST_LINES - LINES_FOR_THE_DRIVER
        self.first_lines = first_lines
        self.testimonies: dict[int, Testimony] = defaultdict(Testimony)

    def enter(self, frame: FrameType, event: str, argument: object) -> TraceFunction | None:
        code = frame.f_code
        is_recursive = frame.f_back is not None and frame.f_back.f_code is code
        is_followed = code.co_filename == FILE and code.co_firstlineno in self.first_lines and code.co_name != "<module>"
        if is_recursive or not is_followed:
            return super().enter(frame, event, argument)
        return self.follower(self.testimonies[code.co_firstlineno], list(frame.f_locals.values()))

    def follower(self, testimony: Testimony, arguments: list[UserValue]) -> TraceFunction:
        """Gives the function that traces one call."""
        testimony.started += 1
        is_noted = testimony.started <= MOST_CALLS_NOTED
        before = lists_in(arguments) if is_noted else []
        is_raising = False

        def follow(frame: FrameType, event: str, result: object) -> TraceFunction:
            nonlocal is_raising
            self.count(frame, event, result)
            if event == "return" and not is_raising:
                testimony.returned += 1
                after = lists_in([*arguments, result]) if is_noted else []
                if changed := [one for one in after if one not in before]:
                    testimony.changes.append((before, changed))
            # A function that an exception leaves also gets a "return", straight after the "exception".
            is_raising = event == "exception"
            return follow

        return follow


def hear_the_driver(source: Source, first_lines: set[int]) -> dict[int, Testimony]:
    """Gives the testimony on each function that starts on one of these lines. The run has globals of its own."""
    witness = Witness(first_lines)
    modules = {name: sys.modules[name] for name in ("__main__", MODULE)}
    try:
        with fresh_globals() as names:
            names["__name__"], sys.modules["__main__"] = "__main__", sys.modules[MODULE]
            for statement in source.tree.body:
                if witness.lines <= MOST_LINES:
                    attempt(source.compiled(statement), names, witness)
    finally:
        sys.modules.update(modules)
    return witness.testimonies
