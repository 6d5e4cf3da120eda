"""Runs the top level of the user's code, where a driver often stands beside the functions and tries them out."""

import ast
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

from .source import Source
from .tracing import MOST_LINES, Counter, Failure, failure


@dataclass
class TopLevel:
    """What came of running it."""

    output: str = ""
    lines: int = 0
    # The statements that did not run to their ends.
    failures: dict[ast.stmt, Failure] = field(default_factory=dict)


@lru_cache(maxsize=1)
def endless_statements(_source: Source) -> dict[ast.stmt, Failure]:
    """Those that have used up their lines once. They are not run again before each call."""
    return {}


def attempt(code: CodeType, names: dict[str, object], counter: Counter) -> BaseException | None:
    try:
        counter.watch(lambda: exec(code, names))  # noqa: S102 - running the user's code is the purpose
    except BaseException as error:  # noqa: BLE001 - the user's code may raise anything
        return error
    return None


def run_top_level(source: Source, names: dict[str, object]) -> TopLevel:
    """A statement that fails is passed over, since the functions may be right all the same."""
    endless, counter = endless_statements(source), Counter()
    ran = TopLevel(failures=dict(endless))
    for statement, code in source.statements:
        if statement in endless:
            continue
        lines_before = counter.lines
        error = attempt(code, names, counter)
        if isinstance(error, SystemExit):
            break
        if error is not None:
            ran.failures[statement] = failure(error, counter, statement.lineno)
        if counter.lines > MOST_LINES:
            endless[statement] = failure(error or SystemExit(), counter, statement.lineno)
            counter.lines = lines_before
    ran.output, ran.lines = counter.output, counter.lines
    return ran
