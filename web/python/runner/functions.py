"""Finds and calls the functions that a lab knows by their names, such as `solve`."""

import ast
import inspect
from annotationlib import Format
from collections.abc import Callable
from typing import Any

from .isolation import fresh_globals
from .scopes import needed_by
from .source import FILE, Source
from .top_level import run_top_level
from .tracing import Counter, Recorder, failure
from .values import Encoder, TooLargeError

LARGEST_RESULT = 2_000_000

type Answer = dict[str, object]


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """The annotations are not evaluated, since code from a practice site often has `List[int]` without its import."""
    return inspect.signature(function, annotation_format=Format.STRING)


def first_line(function: object) -> int:
    code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None
    return code.co_firstlineno if code and code.co_filename == FILE else 1


def takes(function: object, parameters: list[str]) -> bool:
    if not callable(function):
        return False
    try:
        signature_of(function).bind(*parameters)
    except TypeError:
        return False
    except ValueError:
        # Some built-in functions do not tell what they take.
        return True
    return True


def watched(counter: Counter, line: int, work: Callable[[], object]) -> Answer:
    """Does some work that calls the user's function on this line, and reports how that went."""
    answer: Answer = {}
    try:
        answer["result"] = Encoder(LARGEST_RESULT).encode(counter.watch(work))
    except TooLargeError:
        answer["failure"] = {"kind": "too-large", "line": line}
    except BaseException as error:  # noqa: BLE001 - whatever the user's code raises is its answer
        answer["failure"] = failure(error, counter, line)
    if isinstance(counter, Recorder):
        answer["steps"] = [[step.line, step.function, step.enters_body, step.output, step.changes] for step in counter.steps]
        answer["output"] = counter.output
    return {**answer, "lines": counter.lines, "first_line": line, "last_line": counter.last_line}


def call_function(source: Source, call: dict[str, Any]) -> Answer:
    # The functions are set up again for each call. Nothing else would also undo a changed default argument or class.
    with fresh_globals() as names:
        run_top_level(source, source.split(frozenset([call["function"]]), True)[0], names)
        function = names.get(call["function"])
        counter = Recorder(source) if call["records"] else Counter()
        return watched(counter, first_line(function), lambda: function(*call["arguments"]))  # type: ignore[misc]


def describe(source: Source, wanted: dict[str, list[str]]) -> Answer:
    """Runs the whole top level, and says which of the wanted functions it defines."""
    with fresh_globals() as names:
        top = run_top_level(source, source.tree.body, names)
        taken = [name for name, parameters in wanted.items() if takes(names.get(name), parameters)]
        missing = (needed_by(taken, source.definitions) | wanted.keys()) - names.keys()
        if cause := top.failure_that_matters(missing):
            return {"failure": cause}
        return {
            "functions": taken,
            "misfits": [
                name for name in wanted if name not in taken and isinstance(source.definitions.get(name), ast.FunctionDef)
            ],
            "passed_over": list(top.failures.values()),
            "hints": source.hints(),
            "output": top.output,
        }
