"""Answers the calls that a lab asks for. `src/interpreter/messages.rs` has the form of both."""

import ast
import inspect
import json
import time
from collections.abc import Callable, Iterator
from typing import Any

from .functions import Functions, names_bound
from .isolation import fresh_globals
from .source import FILE, Source, read
from .top_level import TopLevel, run_top_level
from .tracing import LONGEST_CAUSE, Counter, Recorder, failure
from .trials import misfits_by_trial
from .values import Encoder, TooLargeError

LARGEST_RESULT = 2_000_000
# After so many seconds the calls that are left are handed back, so that another question can have its turn.
TURN = 0.25

type Answer = dict[str, object]


def first_line(function: object) -> int:
    code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None
    return code.co_firstlineno if code and code.co_filename == FILE else 1


def call_function(source: Source, function: Callable[..., object], call: dict[str, Any]) -> Answer:
    arguments = call["arguments"]
    counter = Recorder(source, arguments[0] if call["in_place"] else None) if call["records"] else Counter()
    answer: Answer = {}
    try:
        result = counter.watch(lambda: function(*arguments))
        answer["result"] = Encoder(LARGEST_RESULT).encode(result)
        answer["changed"] = Encoder(LARGEST_RESULT).encode(arguments[0]) if call["in_place"] else None
    except TooLargeError:
        answer["failure"] = {"kind": "too-large", "line": first_line(function)}
    except BaseException as error:  # noqa: BLE001 - whatever the user's code raises is its answer
        answer["failure"] = failure(error, counter, first_line(function))
    if isinstance(counter, Recorder):
        answer["steps"] = [[step.line, step.function, step.enters_body, step.output, step.changes] for step in counter.steps]
        answer["output"] = counter.output
    return {**answer, "lines": counter.lines, "last_line": counter.last_line}


def describe(source: Source, names: dict[str, Any], top: TopLevel, wanted: dict[str, list[str]]) -> Answer:
    """What the code defines. It fails only if a statement fails that the functions cannot do without."""
    functions = Functions(source.tree)
    misfits = {name: functions.misfit(name, names[name], wanted[name]) for name in wanted if callable(names.get(name))}
    misfits |= misfits_by_trial({name: names[name] for name, misfit in misfits.items() if not misfit})
    taken = [name for name, misfit in misfits.items() if not misfit]
    needed = functions.needed_by(taken)
    for statement, cause in top.failures.items():
        is_definition = isinstance(statement, ast.FunctionDef) or not taken
        missing = (needed | wanted.keys() if is_definition else needed) - names.keys()
        if isinstance(statement, (ast.Import, ast.ImportFrom)) or names_bound(statement) & missing:
            return {"failure": cause}
    return {
        "functions": [[name, first_line(names[name])] for name in taken],
        "misfits": [[name, misfit] for name, misfit in misfits.items() if misfit],
        "untested": functions.left_untested(taken),
        "passed_over": list(top.failures.values()),
        "hints": {"indexes": source.indexes(), "returned": source.returned(), "numbers": source.numbers()},
        "output": top.output,
        "lines": top.lines,
    }


def answer_call(text: str, call: dict[str, Any]) -> Answer:
    try:
        source = read(text)
    except SyntaxError as error:
        return {"failure": {"kind": "syntax", "line": error.lineno or 1, "column": error.offset or 1, "cause": error.msg}}
    except (ValueError, RecursionError, MemoryError) as error:
        return {"failure": {"kind": "syntax", "line": 1, "cause": str(error)[:LONGEST_CAUSE]}}
    # The top level runs again for each call. Nothing else would also undo a changed default argument or class.
    with fresh_globals() as names:
        top = run_top_level(source, names)
        if "function" not in call:
            return describe(source, names, top, dict(call["wanted"]))
        function: Any = names.get(call["function"])
        return call_function(source, function, call)


def answer_question(question: str) -> Iterator[str]:
    """Gives an answer to each of the first few calls. One that took many lines may make the rest needless."""
    asked, start = json.loads(question), time.monotonic()
    for call in asked["calls"]:
        answer = json.dumps(answer_call(asked["source"], call), ensure_ascii=False, separators=(",", ":"))
        # Half of a surrogate pair is no text.
        yield answer.encode(errors="replace").decode()
        if time.monotonic() - start > TURN:
            break
