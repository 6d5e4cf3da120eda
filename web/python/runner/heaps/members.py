"""Lists the user's classes, and the functions and methods that may do a heap's jobs."""

import ast
import inspect
from dataclasses import dataclass
from typing import Any

from ..functions import first_line, signature_of
from ..isolation import MODULE
from ..scopes import DRIVER_NAME
from ..source import Source
from ..values import UserValue
from .vocabulary import ONLOOKER, OTHER_SORT, is_named_like, words_of

MOST_CLASSES = 12
MOST_MEMBERS = 60


@dataclass
class Member:
    """A function or a method that may do one of a heap's jobs."""

    name: str
    # The template of what is called, such as `{h}.insert`.
    callee: str
    parameters: list[str]
    # The first so many parameters have no default.
    required: int
    line: int
    node: ast.AST | None
    # An argument that ends every call, such as `heap_type="Max"`. Its parameter is not among the others.
    flag: str = ""
    # A global that the caller has to set before each call, and what it adds to the length of the list for that.
    size_global: tuple[str, int] | None = None

    def parts(self) -> list[ast.AST]:
        return list(ast.walk(self.node)) if self.node else []

    def is_a_generator(self) -> bool:
        return any(isinstance(part, (ast.Yield, ast.YieldFrom)) for part in self.parts())

    def run_to_its_end(self, call: str) -> str:
        """A generator, such as a sort that pauses to be drawn, does its work only while its values are taken."""
        return f"list({call})" if self.is_a_generator() else call

    def takes_an_index(self) -> bool:
        """Tells whether a parameter has the name of an index, and is not plainly a list."""
        measured = {ast.unparse(part) for part in self.parts() if isinstance(part, ast.Call)}
        return any(is_named_like(name, "index") and f"len({name})" not in measured for name in self.parameters)

    def with_size_set(self, call: str, may_shrink: bool = False) -> str:
        """Puts a call after the lines that set that global. A function that `may_shrink` the heap may only lower it."""
        if self.size_global is None:
            return call
        name, offset = self.size_global
        length = "len({keys})" if "{keys}" in call else "len({h})"
        lines = [f"global {name}", f"{name} = {length}{plus(offset)}", call]
        return "\n".join(lines + [f"del {{h}}[{name}{plus(-offset)}:]"] * may_shrink)


def plus(number: int) -> str:
    """Writes the end of a sum, such as ` - 1`."""
    return f" {'+' if number > 0 else '-'} {abs(number)}" if number else ""


def parameters_of(function: UserValue, skipped: int = 0) -> list[inspect.Parameter] | None:
    try:
        return list(signature_of(function).parameters.values())[skipped:]
    except TypeError, ValueError:
        return None


def member(source: Source, name: str, callee: str, function: UserValue, skipped: int = 0) -> Member | None:
    """`skipped` is 1 for a method, whose first parameter is the object."""
    words, parameters = words_of(name), parameters_of(function, skipped)
    if parameters is None or not name.isidentifier() or name.startswith("__") or DRIVER_NAME.match(name):
        return None
    # A call of an `async def` does nothing until an event loop runs it.
    is_async = inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function)
    if is_async or ONLOOKER.match(words) or OTHER_SORT.search(words):
        return None
    positional = [one for one in parameters if one.kind not in (one.KEYWORD_ONLY, one.VAR_KEYWORD)]
    required = sum(one.default is one.empty and one.kind != one.VAR_POSITIONAL for one in positional)
    line = first_line(function)
    nodes = (node for node in source.nodes if isinstance(node, ast.FunctionDef))
    node = next((node for node in nodes if line in (node.lineno, *(one.lineno for one in node.decorator_list))), None)
    return Member(name, callee, [one.name for one in positional], required, line, node)


def functions_in(source: Source, names: dict[str, Any]) -> list[Member]:
    """Lists the functions that the code defines or gives a name of its own. What it merely imports is left out."""
    renamed = {part.asname for part in ast.walk(source.tree) if isinstance(part, ast.alias)}
    found = (
        member(source, name, name, value)
        for name, value in list(names.items())
        if callable(value) and not inspect.isclass(value) and (name in source.definitions or name in renamed)
    )
    return [one for one in found if one][:MOST_MEMBERS]


def methods_of(source: Source, kind: type, owner: str) -> list[Member]:
    """Lists the methods of a class, with those that it inherits from the user's other classes, as called on `owner`."""
    found: dict[str, Member | None] = {}
    for ancestor in kind.__mro__:
        for name, value in vars(ancestor).items() if ancestor.__module__ == MODULE else ():
            if isinstance(value, (staticmethod, classmethod)):
                found.setdefault(name, member(source, name, f"{kind.__name__}.{name}", getattr(kind, name)))
            elif inspect.isfunction(value) and "__" not in name:
                found.setdefault(name, member(source, name, f"{owner}.{name}", value, skipped=1))
    return [one for one in found.values() if one][:MOST_MEMBERS]


def own_classes(names: dict[str, Any]) -> list[type]:
    classes = (value for name, value in list(names.items()) if inspect.isclass(value) and value.__name__ == name)
    own = (kind for kind in classes if kind.__module__ == MODULE and not issubclass(kind, BaseException))
    return [kind for kind in own if not DRIVER_NAME.match(kind.__name__) and not hasattr(kind, "assertEqual")][:MOST_CLASSES]
