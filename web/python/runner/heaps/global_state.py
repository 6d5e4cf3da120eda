"""Reads how the top level of the code starts the globals that its functions use."""

import ast

from ..metering import MeteredCode
from ..scopes import globals_used, names_bound, names_mentioned, needed_by
from ..source import Source
from .members import Member
from .plan import literal
from .vocabulary import is_named_like


def declared_globals(source: Source) -> set[str]:
    return {name for node in source.nodes if isinstance(node, ast.Global) for name in node.names}


def global_names(source: Source) -> set[str]:
    """Lists the names that may have a value at the top level, if all of the driver is run."""
    definitions = [node for node in source.tree.body if isinstance(node, (ast.FunctionDef, ast.ClassDef))]
    bound = {name for node in source.tree.body if node not in definitions for name in names_bound(node)}
    return bound | {node.name for node in definitions} | declared_globals(source)


def state_of(code: MeteredCode, functions: list[Member]) -> list[str]:
    """Lists the globals that may hold a heap or its size."""
    source, names = code.source, code.names
    used = needed_by([function.name for function in functions], source.definitions)
    used &= {name for node in source.nodes if isinstance(node, ast.FunctionDef) for name in globals_used(node)}
    data = sorted(name for name in used if isinstance(names.get(name), (list, dict, int)) and not name.startswith("__"))
    declared = declared_globals(source)
    return [name for name in data if name in declared or not isinstance(names[name], int)]


def reset_of(code: MeteredCode, state: list[str]) -> str:
    """Gives the lines that start these globals again, since the user's driver may have left keys in them."""
    values = {name: first_value(code.source, name) for name in state}
    resets = [f"{name} = {literal(ast.unparse(value))}" for name, value in values.items() if value]
    resets += [literal(ast.unparse(statement)) for statement in code.setup if fills_in(statement, state)]
    return "\n".join([f"global {', '.join(state)}", *resets]) if resets else "pass"


def size_set_by_driver(source: Source, function: Member) -> tuple[str, int] | None:
    """Finds a global of the function's that the driver sets to the length of its own list, as `n = len(numbers) - 1` does.

    Gives its name, and what is added to the length.
    """
    in_functions = set(source.nodes)
    lists = [node for node in ast.walk(source.tree) if isinstance(node, ast.List) and node not in in_functions]
    lengths = {len(one.elts) for one in lists if len(one.elts) > 2}
    for name in sorted(needed_by([function.name], source.definitions)):
        match source.definitions.get(name):
            case ast.Call(func=ast.Name(id="len")):
                return name, 0
            case ast.BinOp(left=ast.Call(func=ast.Name(id="len")), op=ast.Sub(), right=ast.Constant(value=1)):
                return name, -1
            case ast.Constant(value=int(number)) if number in lengths and is_named_like(name, "size"):
                return name, 0
            case ast.Call(func=ast.Name(id="int")) as value if "input" in names_mentioned(value) and name.lower() == "n":
                return name, 0
    return None


def fills_in(statement: ast.stmt, names: list[str]) -> bool:
    """Tells whether a statement puts something into one of these globals, as `heap[0] = math.inf` does."""
    match statement:
        case ast.Assign(targets=[ast.Subscript(value=ast.Name(id=name))]):
            return name in names
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="append"))):
            return name in names
    return False


def first_value(source: Source, name: str) -> ast.expr | None:
    for node in ast.walk(source.tree):
        match node:
            case ast.Assign(targets=[ast.Name(id=target)], value=value) if target == name and node not in source.nodes:
                return None if any(isinstance(part, ast.Name) and part.id == "input" for part in ast.walk(value)) else value
    return None
