"""Runs the user's driver, and notes what it does with the heap, so that the lab can step through the same operations."""

import ast
import sys
from collections import Counter
from contextlib import suppress
from types import FrameType
from typing import Any

from ..isolation import MODULE
from ..metering import MeteredCode
from ..source import FILE
from ..values import UserValue
from .adapter import LiveHeap
from .plan import Plan

MOST_OPERATIONS = 200


class Observer:
    """Watches the calls of the plan's functions. It tells what each did from the keys before it and after it."""

    def __init__(self, heap: LiveHeap) -> None:
        self.heap = heap
        self.jobs = {role.name: job for job, role in heap.plan.roles.items() if job != "peek"}
        self.first_keys: list[Any] | None = None
        self.operations: list[list[Any]] = []
        # The frame of the call that is under way, its heap, and the keys that this held before.
        self.call: tuple[FrameType, Any, list[Any]] | None = None
        # Only one heap is followed. These are its keys after the last call, which the next has to start from.
        self.last_keys: list[Any] | None = None

    def keys_of(self, handle: UserValue) -> list[Any] | None:
        with suppress(Exception):
            keys = self.heap.keys(handle)
            return keys if all(isinstance(key, (int, float, str)) for key in keys) else None
        return None

    def notice(self, frame: FrameType, event: str, result: UserValue) -> None:
        job = self.jobs.get(frame.f_code.co_name) if frame.f_code.co_filename == FILE else None
        if event == "call" and job and self.call is None and len(self.operations) < MOST_OPERATIONS:
            self.enter(frame, job)
        elif event == "return" and job and self.call and self.call[0] is frame:
            self.leave(job, result)

    def enter(self, frame: FrameType, job: str) -> None:
        arguments = list(frame.f_locals.values())
        role = self.heap.plan.roles[job]
        lists = [one for one in arguments if isinstance(one, (list, tuple))]
        if "{keys}" in role.call and lists and self.first_keys is None:
            given = [self.heap.key_of(one) for one in lists[0][role.front :]]
            self.call = (frame, arguments[0], given) if given else None
            return
        for handle in [*arguments, None]:
            keys = self.keys_of(handle)
            if keys is not None and (self.last_keys is None or keys == self.last_keys):
                self.call = frame, handle, keys
                return

    def leave(self, job: str, result: UserValue) -> None:
        assert self.call
        (_, handle, before), self.call = self.call, None
        role = self.heap.plan.roles[job]
        is_returned = role.call.split("\n")[-1].startswith("{h} = ") and role.name != "__init__"
        after = self.keys_of(result if is_returned else handle) or []
        added, removed = list((Counter(after) - Counter(before)).elements()), list((Counter(before) - Counter(after)).elements())
        if self.first_keys is None:
            self.first_keys = before
        self.last_keys = after
        if job == "insert":
            self.operations += [[job, key, None] for key in added]
        elif job in ("build", "sort"):
            self.operations.append([job, None, None])
        elif job in ("replace", "pushpop"):
            self.operations += [[job, key, None] for key in added]
        elif removed:
            self.operations.append([job, removed[0], added[0] if added else None])


def own_example(code: MeteredCode, plan: Plan, whole: list[ast.stmt]) -> list[Any]:
    """Gives the keys that the driver's first heap starts with, and its operations, each as its job and up to two keys."""
    observer = Observer(LiveHeap(plan, code.names))
    code.names["__name__"] = "__main__"
    main, sys.modules["__main__"] = sys.modules["__main__"], sys.modules[MODULE]
    sys.setprofile(observer.notice)
    try:
        code.run(whole)
    finally:
        sys.setprofile(None)
        sys.modules["__main__"] = main
    return [observer.first_keys or [], observer.operations]
