"""Keeps what one call changes from reaching the next call of the same program. Other programs have other interpreters."""

import builtins
import os
import random
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import ModuleType
from typing import Any, NoReturn

# Not "__main__": what a file does when it is run by itself, such as asking for input, is left out.
MODULE = "your_code"


def no_input(*_prompt: object) -> NoReturn:
    raise EOFError("there is no input to read here; your function gets its input as arguments")


def no_exit(status: int) -> NoReturn:
    raise SystemExit(status)


builtins.input = no_input
# The real one would end the interpreter.
vars(os)["_exit"] = no_exit
# Code that pauses to show its work would otherwise pause for every input.
vars(time)["sleep"] = lambda _seconds: None


@contextmanager
def fresh_globals() -> Iterator[dict[str, Any]]:
    """On leaving, each module that the code imported gets back the names that it had."""
    imported: dict[ModuleType, dict[str, object]] = {}
    recursion_limit = sys.getrecursionlimit()

    def remember_and_import(
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        module = __import__(name, globals, locals, fromlist, level)
        # What Pyodide gives for `import js` is no module.
        if isinstance(module, ModuleType) and module not in imported:
            imported[module] = dict(vars(module))
            if module is random:
                random.seed(0)
        return module

    own = sys.modules[MODULE] = ModuleType(MODULE)
    vars(own)["__builtins__"] = {**vars(builtins), "__import__": remember_and_import}
    try:
        yield vars(own)
    finally:
        for module, before in imported.items():
            names = vars(module)
            # A package's submodules stay, since they are not imported a second time.
            for added in [name for name in names.keys() - before.keys() if not isinstance(names[name], ModuleType)]:
                del names[added]
            names.update(before)
        sys.setrecursionlimit(recursion_limit)
