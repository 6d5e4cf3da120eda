"""Counts the lines that the user's code runs and, if asked, records each with the variables that it changed."""

import io
import sys
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType, ModuleType

from .source import FILE, Source
from .values import Encoder, Json, TooLargeError, fields_of, show

MOST_LINES = 200_000
MOST_OUTPUT = 100_000
# The parts of one variable, and of all variables at all steps of a call.
LARGEST_VARIABLE = 3_000
MOST_RECORDED = 400_000
# What looking at a variable costs, in parts.
COST_OF_A_VARIABLE = 5
LONGEST_CAUSE = 300
OPERATORS = {"__lt__", "__le__", "__gt__", "__ge__", "__eq__", "__ne__", "__len__", "__bool__", "__hash__"}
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

    def __init__(self, source: Source, followed: Callable[[FrameType], object] | None = None, shown: Sequence[str] = ()) -> None:
        """Given the outermost frame, `followed` gives what the picture follows. `shown` are globals to list as variables."""
        super().__init__()
        self.bodies, self.starts = source.bodies, source.starts
        self.is_raising = False
        self.followed, self.shown_globals = followed, shown
        self.steps: list[Step] = []
        self.outermost: FrameType | None = None
        self.known: dict[str, dict[str, Json]] = {}
        self.room = MOST_RECORDED

    def enter(self, frame: FrameType, _event: str, _argument: object) -> TraceFunction | None:
        if frame.f_code.co_filename != FILE:
            return None
        name = frame.f_code.co_name
        if not self.steps:
            self.steps.append(Step(frame.f_lineno))
        if self.outermost is None:
            self.outermost = frame
        # A lambda, a generator expression or the method behind an operator is a part of the line that has it.
        elif name.startswith("<") or name in OPERATORS:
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
            if event == "return" and frame is self.outermost:
                self.outermost = None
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
        scopes = {self.outermost.f_code.co_name: self.outermost, step.function: frame}
        for function, scope in scopes.items():
            self.compare(function, self.variables_of(scope), step.changes)
        # What the picture follows is a variable without a name.
        if self.followed:
            self.compare("", {"": self.followed(self.outermost)}, step.changes)

    def variables_of(self, frame: FrameType) -> dict[str, object]:
        """In place of `self`, this lists each of its fields."""
        variables = {name: frame.f_globals[name] for name in self.shown_globals if name in frame.f_globals}
        for name, value in frame.f_locals.items():
            fields = fields_of(value) if name == "self" else {}
            private = f"_{type(value).__name__}__"
            variables |= {f"self.{field.replace(private, '__')}": held for field, held in fields.items()} or {name: value}
        return variables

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
