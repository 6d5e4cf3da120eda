"""Runs the user's code at nearly full speed, with a bound on its work.

Tracing each line makes code ten times slower. So this runs a copy of the code in which each call of a function and each
round of a loop takes a tick from a supply. When the supply is empty, taking a tick raises an exception.
"""

import ast
import copy
import io
import itertools
import operator
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from types import CodeType
from typing import Any

from .isolation import fresh_globals
from .source import Source
from .tracing import MOST_LINES

TICK = "__tick__"


@lru_cache(maxsize=2_000)
def with_ticks(source: Source, statement: ast.stmt) -> CodeType:
    metered = copy.deepcopy(statement)
    for node in list(ast.walk(metered)):
        if isinstance(node, (ast.FunctionDef, ast.For, ast.While)):
            node.body.insert(0, ast.copy_location(ast.Expr(ast.Call(ast.Name(TICK))), node))
    return source.compile_alone(ast.fix_missing_locations(metered))


class Silence(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)


class MeteredCode:
    """The globals of the metered copy, and its supply of ticks."""

    def __init__(self, source: Source, setup: list[ast.stmt], names: dict[str, Any]) -> None:
        self.source, self.setup, self.names = source, setup, names
        self.allowed = 0
        self.ticks: Iterator[None] = itertools.repeat(None, 0)
        self.set_up()

    def allow(self, ticks: int) -> None:
        self.allowed, self.ticks = ticks, itertools.repeat(None, ticks)
        self.names[TICK] = self.ticks.__next__

    def used(self) -> int:
        """Counts the ticks that were taken since they were last allowed."""
        return self.allowed - operator.length_hint(self.ticks)

    def run(self, statements: list[ast.stmt]) -> None:
        """A statement that fails is passed over. The traced run of the same code is the one that reports it."""
        for statement in statements:
            self.allow(MOST_LINES)
            with suppress(BaseException):
                exec(with_ticks(self.source, statement), self.names)  # noqa: S102 - running the user's code is the purpose

    def set_up(self) -> None:
        """Defines the functions and the globals afresh."""
        self.run(self.setup)


@contextmanager
def metered(source: Source, setup: list[ast.stmt]) -> Iterator[MeteredCode]:
    """What the code prints meanwhile is thrown away."""
    streams = sys.stdout, sys.stderr
    sys.stdout = sys.stderr = Silence()
    try:
        with fresh_globals() as names:
            names["__builtins__"]["print"] = lambda *_values, **_options: None
            yield MeteredCode(source, setup, names)
    finally:
        sys.stdout, sys.stderr = streams
