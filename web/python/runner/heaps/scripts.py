"""Runs operations on a heap. A script is the keys that the heap starts with, and a list of operations.

An operation is `[job, key, new key, index]`. For a delete or a change of key, the first key says which element is meant,
and the index where that probably is. For a build or a sort, the first is the list of keys, if that is not the heap's own.
"""

from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

from ..functions import Answer, watched
from ..metering import MeteredCode
from ..source import Source
from ..tracing import MOST_LINES, Counter, Recorder, described
from .adapter import AbsentError, FullError, LiveHeap
from .plan import Plan

type Script = tuple[list[Any], list[list[Any]]]

# A script that takes more ticks than this is given up, and says nothing about the code.
TICKS_FOR_A_SCRIPT = 300_000
# After so many ticks the scripts that are left are handed back, so that the search can keep to its budget.
TICKS_FOR_A_BATCH = 400_000
TAKES_A_LIST = ("build", "sort")
TAKES_A_TARGET = ("delete", "remove", "decrease", "increase")


def most_keys_in(script: Script) -> int:
    keys, operations = script
    return len(keys) + sum(len(one[1]) if one[0] in TAKES_A_LIST and one[1] else 1 for one in operations)


def put_in_first_keys(heap: LiveHeap, script: Script) -> list[Any] | None:
    """Gives the keys that the heap then holds. A script that starts by building from a list needs no heap yet."""
    keys, operations = script
    if heap.plan.is_list:
        heap.restart(keys, 0)
        # A build that is given the keys writes its own line for them.
        if heap.transcript and operations and operations[0][0] == "build":
            heap.transcript.clear()
    elif operations and operations[0][0] in TAKES_A_LIST and operations[0][1] is not None:
        heap.make_room_for(most_keys_in(script))
    else:
        heap.restart(keys, most_keys_in(script))
        return heap.keys()
    return None


def begin(heap: LiveHeap, operation: list[Any]) -> tuple[int, Callable[[], list[Any]]]:
    """Gives the index that an operation acts on, and the function that carries it out."""
    job, key, new_key, likely_index = operation
    role, index, keys = heap.plan.roles[job], 0, None
    if job in TAKES_A_TARGET:
        index, key = heap.index_of(key, likely_index), new_key
    elif job in TAKES_A_LIST:
        key, keys = None, heap.keys() if key is None else key
    call = heap.prepare(role, key, index, keys if "{keys}" in role.call else None)
    if job == "sort":
        return index, lambda: heap.sorted_keys(role, call(), len(keys or []))
    return index, lambda: heap.conclude(job, role, key, heap.guarded(call) if job == "insert" else call())


def outcome(heap: LiveHeap, job: str, given: list[Any]) -> list[Any]:
    """Gives the keys after an operation, the key that it has returned, and the key that a peek now gives.

    The last two are lists of one key, or empty if there is none to judge.
    """
    if job == "sort":
        return [given, [], []]
    keys = heap.keys()
    if not keys or "peek" not in heap.plan.roles:
        return [keys, given, []]
    try:
        return [keys, given, heap.perform("peek")]
    except Exception as error:  # noqa: BLE001 - the user's code may raise anything
        return [keys, given, [described(error)]]


def try_scripts(code: MeteredCode, plan: Plan, scripts: list[Script], shares_state: bool) -> list[list[Any]]:
    """Runs scripts at full speed. For each it gives its ending, its ticks, the keys at its start, and each `outcome`."""
    heap, results, ticks_in_all = LiveHeap(plan, code.names), [], 0
    for script in scripts:
        if shares_state:
            code.set_up()
        code.allow(TICKS_FOR_A_SCRIPT)
        ending, first_keys, outcomes = "finished", None, []
        try:
            first_keys = put_in_first_keys(heap, script)
            for operation in script[1]:
                outcomes.append(outcome(heap, operation[0], begin(heap, operation)[1]()))
        except FullError:
            ending = "full"
        except BaseException:  # noqa: BLE001 - the user's code may raise anything
            ending = "failed"
        ticks = code.used()
        results.append(["too-long" if ticks == TICKS_FOR_A_SCRIPT else ending, ticks, first_keys, outcomes])
        ticks_in_all += ticks
        if ticks_in_all > TICKS_FOR_A_BATCH:
            break
    return results


def start(heap: LiveHeap, script: Script) -> Answer:
    """Puts the first keys in, without recording any step. Each of them may take as many lines as a call."""
    counter = Counter()
    counter.lines = -min(100 * len(script[0]), 10 * MOST_LINES)
    answer = watched(counter, 1, partial(put_in_first_keys, heap, script))
    return {**answer, "lines": 0}


def record_script(source: Source, names: dict[str, Any], plan: Plan, script: Script, records: bool) -> Answer:
    """Runs one script line by line. The first of the calls in the answer is the one that puts the first keys in."""
    heap = LiveHeap(plan, names)
    transcript: list[str] = []
    heap.transcript = transcript
    calls: list[Answer] = []

    def add(answer: Answer) -> bool:
        if "FullError" in str(answer.get("failure")):
            answer["failure"] = {"kind": "full", "line": answer["first_line"]}
        calls.append({**answer, "typed": transcript[:]})
        transcript.clear()
        return "failure" not in answer

    if not add(start(heap, script)):
        return {"calls": calls}
    for operation in script[1]:
        job, role = operation[0], plan.roles[operation[0]]
        try:
            index, call = Counter().watch(partial(begin, heap, operation))
        except AbsentError:
            break
        followed: Callable[[FrameType], object] = partial(heap.keys_during, role)
        answer = watched(Recorder(source, followed, plan.globals) if records else Counter(), role.line, call)
        heap.transcript = None
        if "failure" not in answer:
            after = watched(Counter(), role.line, partial(outcome, heap, job, answer["result"]))  # type: ignore[arg-type]
            answer |= {"result": [after.get("result"), index]} if "result" in after else {"failure": after["failure"]}
        heap.transcript = transcript
        if not add(answer):
            break
    return {"calls": calls}
