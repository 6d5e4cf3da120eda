"""Runs statements of the top level of the user's code."""

import ast
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

from .scopes import names_bound
from .source import Source
from .tracing import MOST_LINES, Counter, Failure, failure


@dataclass
class TopLevel:
    """What came of running them."""

    output: str = ""
    lines: int = 0
    # The statements that did not run to their ends.
    failures: dict[ast.stmt, Failure] = field(default_factory=dict)

    def failure_that_matters(self, needed: set[str]) -> Failure | None:
        """Finds a failed import, or else a failed statement that should have set one of the names that are still needed."""
        for statement, cause in self.failures.items():
            if isinstance(statement, (ast.Import, ast.ImportFrom)) or names_bound(statement) & needed:
                return cause
        return None


@lru_cache(maxsize=1)
def endless_statements(_source: Source) -> dict[ast.stmt, Failure]:
    """Gives the statements that have used up their lines once. They are not run again."""
    return {}


def attempt(code: CodeType, names: dict[str, object], counter: Counter) -> BaseException | None:
    try:
        counter.watch(lambda: exec(code, names))  # noqa: S102 - running the user's code is the purpose
    except BaseException as error:  # noqa: BLE001 - the user's code may raise anything
        return error
    return None


def run_top_level(source: Source, statements: list[ast.stmt], names: dict[str, object]) -> TopLevel:
    """A statement that fails is passed over, since the functions may be right all the same."""
    endless, counter = endless_statements(source), Counter()
    ran = TopLevel(failures=dict(endless))
    for statement in statements:
        if statement in endless:
            continue
        lines_before = counter.lines
        error = attempt(source.compiled(statement), names, counter)
        if isinstance(error, SystemExit):
            break
        if error is not None:
            ran.failures[statement] = failure(error, counter, statement.lineno)
        if counter.lines > MOST_LINES:
            endless[statement] = failure(error or SystemExit(), counter, statement.lineno)
            counter.lines = lines_before
    ran.output, ran.lines = counter.output, counter.lines
    return ran
