"""Counts the lines that the user's code runs and, if asked, records each with the variables that it changed."""

import io
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from types import CodeType, FrameType, ModuleType

from .source import FILE, Source
from .values import Encoder, Json, TooLargeError, show

MOST_LINES = 200_000
MOST_OUTPUT = 100_000
# The parts of one variable, and of all variables at all steps of a call.
LARGEST_VARIABLE = 3_000
MOST_RECORDED = 400_000
# What looking at a variable costs, in parts.
COST_OF_A_VARIABLE = 5
LONGEST_CAUSE = 300
MONITOR = sys.monitoring.DEBUGGER_ID

type Failure = dict[str, object]
type TraceFunction = Callable[[FrameType, str, object], TraceFunction | None]


class EndlessError(BaseException):
    """Ends code that has run too many lines."""


def refuse_to_go_on(code: CodeType, *_place: int) -> None:
    if code.co_filename == FILE:
        raise EndlessError


sys.monitoring.use_tool_id(MONITOR, "faultline")
for watched in (sys.monitoring.events.LINE, sys.monitoring.events.JUMP):
    sys.monitoring.register_callback(MONITOR, watched, refuse_to_go_on)


class Counter(io.TextIOBase):
    """Also stands in for standard output."""

    def __init__(self) -> None:
        self.lines = 0
        self.last_line = 1
        self.output = ""
        self.room_for_output = MOST_OUTPUT

    def write(self, text: str) -> int:
        if self.room_for_output > 0:
            self.output += text[: self.room_for_output]
            self.room_for_output -= len(text)
            if self.room_for_output <= 0:
                self.output += "\n(The rest of the output is left out.)\n"
        return len(text)

    def watch[T](self, work: Callable[[], T]) -> T:
        streams = sys.stdout, sys.stderr
        sys.stdout = sys.stderr = self
        sys.settrace(self.enter)
        try:
            return work()
        finally:
            sys.settrace(None)
            sys.monitoring.set_events(MONITOR, 0)
            sys.stdout, sys.stderr = streams

    def enter(self, frame: FrameType, _event: str, _argument: object) -> TraceFunction | None:
        return self.count if frame.f_code.co_filename == FILE else None

    def count(self, frame: FrameType, event: str, _argument: object) -> TraceFunction:
        if event == "line":
            self.lines += 1
            self.last_line = frame.f_lineno
            if self.lines > MOST_LINES:
                # An exception ends tracing, and the code may catch it. From here on, every line raises it again.
                sys.monitoring.set_events(MONITOR, sys.monitoring.events.LINE | sys.monitoring.events.JUMP)
                raise EndlessError
        return self.count


def failure(error: BaseException, counter: Counter, usual_line: int) -> Failure:
    if counter.lines > MOST_LINES:
        return {"kind": "endless", "line": counter.last_line}
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
    # That one is raised before the first line of the call that is one too many.
    line = counter.last_line if isinstance(error, RecursionError) else lines[-1] if lines else usual_line
    if isinstance(error, ModuleNotFoundError) and error.name:
        return {"kind": "missing-module", "line": line, "cause": str(error.name)[:LONGEST_CAUSE]}
    return {"kind": "exception", "line": line, "cause": described(error)[:LONGEST_CAUSE]}


def described(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return "MemoryError: it asks for more memory than there is"
    return f"{type(error).__name__}: {error}".removesuffix(": ")


@dataclass
class Step:
    line: int
    # The function whose variables are in view once the line has run. Empty if they are not recorded.
    function: str = ""
    enters_body: bool | None = None
    output: str = ""
    # Each is [function, name, text, JSON]. A variable that is gone has no text.
    changes: list[Json] = field(default_factory=list)


class Recorder(Counter):
    """A step is complete when the next begins, so it holds the state after its line."""

    def __init__(self, source: Source, first_argument: object) -> None:
        super().__init__()
        self.bodies, self.starts = source.bodies, source.starts
        self.is_raising = False
        self.first_argument = first_argument
        self.steps: list[Step] = []
        self.outermost: FrameType | None = None
        self.known: dict[str, dict[str, Json]] = {}
        self.room = MOST_RECORDED

    def enter(self, frame: FrameType, _event: str, _argument: object) -> TraceFunction | None:
        if frame.f_code.co_filename != FILE:
            return None
        if self.outermost is None:
            self.outermost = frame
            self.steps.append(Step(frame.f_lineno))
        # A lambda or a generator expression is a part of the line that has it.
        elif frame.f_code.co_name.startswith("<"):
            return self.count
        return self.follower()

    def follower(self) -> TraceFunction:
        latest: Step | None = None

        def follow(frame: FrameType, event: str, argument: object) -> TraceFunction:
            nonlocal latest
            self.count(frame, event, argument)
            start = self.starts.get(frame.f_lineno)
            # An exception that is not caught ends the call in this step, and one that is leads to another line.
            if event == "exception" or (event == "line" and latest and latest.line == start):
                self.is_raising = event == "exception"
                return follow
            if latest and latest.line in self.bodies and not self.is_raising:
                latest.enters_body = event == "line" and frame.f_lineno in self.bodies[latest.line]
            self.is_raising = False
            if event == "line" or frame is self.outermost:
                self.complete_step(frame)
            latest = Step(start or frame.f_lineno) if event == "line" else None
            if latest:
                self.steps.append(latest)
            return follow

        return follow

    def complete_step(self, frame: FrameType) -> None:
        step = self.steps[-1]
        step.output, self.output = step.output + self.output, ""
        if self.room <= 0 or self.outermost is None:
            return
        step.function = frame.f_code.co_name
        # The first argument is the list that the picture follows, whatever becomes of its name.
        scopes = {"": {"": self.first_argument}, self.outermost.f_code.co_name: self.outermost.f_locals}
        scopes[step.function] = frame.f_locals
        for function, variables in scopes.items():
            self.compare(function, dict(variables), step.changes)

    def compare(self, function: str, variables: dict[str, object], changes: list[Json]) -> None:
        known = self.known.setdefault(function, {})
        for name in [name for name in known if name not in variables]:
            del known[name]
            changes.append([function, name, None, None])
        for name, value in variables.items():
            if callable(value) or isinstance(value, ModuleType):
                continue
            encoder = Encoder(LARGEST_VARIABLE)
            try:
                data = encoder.encode(value)
            except TooLargeError:
                data = show(value)
            self.room -= LARGEST_VARIABLE - encoder.room + COST_OF_A_VARIABLE
            if name not in known or known[name] != data:
                known[name] = data
                changes.append([function, name, show(value), data])
