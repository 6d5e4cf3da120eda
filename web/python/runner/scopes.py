"""Tells from the text of the user's code which names a part of it defines, and which it uses."""

import ast
import re
from collections.abc import Iterable, Iterator

type Function = ast.FunctionDef | ast.Lambda

# A function or a class with such a name is there to try the others out.
DRIVER_NAME = re.compile(r"_*([Mm]ain$|[Tt]est|[Dd]emo|[Mm]enu|[Dd]river)|.*(_tests?|Tests?(Case)?)$")


def names_bound(node: ast.AST) -> set[str]:
    """Lists the names that get a value anywhere inside the node."""
    bound: set[str] = set()
    for part in ast.walk(node):
        match part:
            case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.arg(arg=name):
                bound.add(name)
            case ast.alias(name=name, asname=other):
                bound.add(other or name.partition(".")[0])
    return bound


def names_mentioned(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def globals_used(node: ast.AST) -> set[str]:
    """Lists the names that a function, a class or an expression takes from the top level."""
    if isinstance(node, ast.ClassDef):
        return {name for part in ast.iter_child_nodes(node) for name in globals_used(part)}
    declared = {name for part in ast.walk(node) if isinstance(part, ast.Global) for name in part.names}
    return names_mentioned(node) - names_bound(node) | declared


def definitions_in(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Gives what the top level or a class gives a name to, also under an `if` or a `try`."""
    for part in ast.iter_child_nodes(node):
        match part:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                yield name, part
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                yield name, value
            case ast.stmt() | ast.ExceptHandler():
                yield from definitions_in(part)


def parameters_of(function: Function) -> list[str]:
    return [parameter.arg for parameter in function.args.posonlyargs + function.args.args]


def needed_by(names: Iterable[str], definitions: dict[str, ast.AST]) -> set[str]:
    """Lists the global names that these functions and classes use, directly or through others."""
    needed: set[str] = set()
    waiting = list(names)
    while waiting:
        node = definitions.get(waiting.pop())
        new = globals_used(node) - needed if node else set()
        needed |= new
        waiting += new
    return needed
