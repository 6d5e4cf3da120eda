"""Answers the calls that a lab asks for. `crates/core/src/python/interpreter/messages.rs` has the form of both."""

import json
import time
from collections.abc import Iterator
from typing import Any

from .functions import LARGEST_RESULT, Answer, call_function, describe
from .heaps.requests import answer_request, examined
from .source import read
from .tracing import LONGEST_CAUSE
from .values import Encoder, TooLargeError

# After so many seconds the calls that are left are handed back, so that another question can have its turn.
TURN = 0.25


def answer_call(text: str, call: dict[str, Any]) -> Answer:
    try:
        source = read(text)
    except SyntaxError as error:
        return {"failure": {"kind": "syntax", "line": error.lineno or 1, "column": error.offset or 1, "cause": error.msg}}
    except (ValueError, RecursionError, MemoryError) as error:
        return {"failure": {"kind": "syntax", "line": 1, "cause": str(error)[:LONGEST_CAUSE]}}
    match call:
        case {"examiner": "heap", "may_try": may_try}:
            return examined(source, may_try)
        case {"wanted": wanted}:
            return describe(source, dict(wanted))
        case {"request": request}:
            return answer_request(source, request)
    return call_function(source, call)


def as_json(answer: Answer) -> str:
    """An answer is seldom anything but plain data, so it is first tried as that, which is far quicker."""
    try:
        return json.dumps(answer, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    except TypeError, ValueError, RecursionError:
        try:
            return json.dumps(Encoder(LARGEST_RESULT).encode(answer), ensure_ascii=False)
        except TooLargeError:
            return json.dumps({"failure": {"kind": "too-large"}})


def answer_question(question: str) -> Iterator[str]:
    """Gives an answer to each of the first few calls. One that took many lines may make the rest needless."""
    asked, start = json.loads(question), time.monotonic()
    for call in asked["calls"]:
        # Half of a surrogate pair is no text.
        yield as_json(answer_call(asked["source"], call)).encode(errors="replace").decode()
        if time.monotonic() - start > TURN:
            break
