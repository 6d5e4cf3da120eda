"""Answers the calls that a lab asks for. `src/interpreter/messages.rs` has the form of both."""

import inspect
import json
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .isolation import fresh_globals
from .source import FILE, Source, read
from .tracing import MOST_LINES, Counter, Recorder
from .values import Encoder, TooLargeError

LARGEST_RESULT = 2_000_000
LONGEST_CAUSE = 300
# After so many seconds the calls that are left are handed back, so that another question can have its turn.
TURN = 0.25

type Answer = dict[str, object]


def failure(error: BaseException, counter: Counter, usual_line: int) -> Answer:
    if counter.lines > MOST_LINES:
        return {"kind": "endless", "line": counter.last_line}
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
    # That one is raised before the first line of the call that is one too many.
    line = counter.last_line if isinstance(error, RecursionError) else lines[-1] if lines else usual_line
    return {"kind": "exception", "line": line, "cause": described(error)[:LONGEST_CAUSE]}


def described(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "MemoryError: it asks for more memory than there is"
    return f"{type(error).__name__}: {error}".removesuffix(": ")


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


def answer_call(text: str, call: dict[str, Any]) -> Answer:
    try:
        source = read(text)
    except SyntaxError as error:
        return {"failure": {"kind": "syntax", "line": error.lineno or 1, "column": error.offset or 1, "cause": error.msg}}
    except (ValueError, RecursionError, MemoryError) as error:
        return {"failure": {"kind": "syntax", "line": 1, "cause": str(error)[:LONGEST_CAUSE]}}
    # The top level runs again for each call. Nothing else would also undo a changed default argument or class.
    with fresh_globals() as names:
        top = Counter()
        try:
            with suppress(SystemExit):
                top.watch(lambda: exec(source.code, names))  # noqa: S102 - running the user's code is the purpose
        except BaseException as error:  # noqa: BLE001 - as above
            return {"failure": failure(error, top, 1), "output": top.output, "lines": top.lines}
        if "function" not in call:
            functions = [[name, first_line(names[name])] for name in call["wanted"] if callable(names.get(name))]
            hints = {"indexes": source.indexes(), "returned": source.returned(), "numbers": source.numbers()}
            return {"functions": functions, "hints": hints, "output": top.output, "lines": top.lines}
        function: Any = names.get(call["function"])
        return call_function(source, function, call)


def answer_question(question: str, send: Callable[[str], None]) -> None:
    """Sends an answer to each of the first few calls. One that took many lines may make the rest needless."""
    asked, start = json.loads(question), time.monotonic()
    for call in asked["calls"]:
        answer = json.dumps(answer_call(asked["source"], call), ensure_ascii=False, separators=(",", ":"))
        # Half of a surrogate pair is no text.
        send(answer.encode(errors="replace").decode())
        if time.monotonic() - start > TURN:
            break
