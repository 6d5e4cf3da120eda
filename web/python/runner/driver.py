"""Tells the statements of the top level that set the functions up from the driver, which only tries them out."""

import ast

from .scopes import DRIVER_NAME, definitions_in, names_bound, names_mentioned, needed_by

DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
# Only a driver calls something with one of these names.
DRIVER_CALLS = {"print", "pprint", "input", "open", "exit", "quit", "main", "testmod", "readline", "read", "timeit", "run"}


def is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in names_mentioned(statement.test) and not statement.orelse


def tries_out(statement: ast.stmt, own_names: set[str], driver_names: set[str]) -> bool:
    """Tells whether a statement prints, reads, asserts, calls the code's own functions, or uses what the driver has made."""
    for part in ast.walk(statement):
        match part:
            case ast.Assert() | ast.Raise() | ast.While():
                return True
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name) as called):
                if name in DRIVER_CALLS or names_mentioned(called) & own_names:
                    return True
            case ast.Name(id=name, ctx=ast.Load()) if name in driver_names:
                return True
    return False


def split_top_level(tree: ast.Module, wanted: set[str], keeps_effects: bool) -> tuple[list[ast.stmt], list[ast.stmt]]:
    """Gives the statements that the functions need, and then those of the driver.

    A statement that looks like a driver's is needed all the same if it is the first to set a global that the functions
    use, or one of the `wanted` names. With `keeps_effects`, it is also needed if it may change such a global.
    """
    definitions = dict(definitions_in(tree))
    own_names = {name for name, node in definitions.items() if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    needed = wanted | needed_by({name for name in own_names if not DRIVER_NAME.match(name)} | wanted, definitions)
    setup: list[ast.stmt] = []
    driver: list[ast.stmt] = []
    bound: set[str] = set()
    data: set[str] = set()
    driver_names: set[str] = set()
    for outer in tree.body:
        is_guarded = is_main_guard(outer)
        for statement in outer.body if isinstance(outer, ast.If) and is_guarded else [outer]:
            names = names_bound(statement)
            if is_guarded:
                is_needed = isinstance(statement, (ast.Assign, *DEFINITIONS)) and bool(names & needed - bound - wanted)
            elif any(isinstance(part, DEFINITIONS) for part in ast.walk(statement)):
                is_needed = True
            else:
                mentioned = names_mentioned(statement)
                has_effects = not data.isdisjoint(mentioned | needed_by(mentioned, definitions))
                if names & needed - bound:
                    is_needed = True
                elif has_effects and (keeps_effects or driver):
                    is_needed = keeps_effects
                else:
                    is_needed = not tries_out(statement, own_names, driver_names)
            if not is_needed:
                driver.append(statement)
                driver_names |= names - bound
                continue
            setup.append(statement)
            if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
                names = {statement.name}
            elif not isinstance(statement, DEFINITIONS) and not is_constant(statement):
                data |= names & needed - wanted
            bound |= names
    return setup, driver


def is_constant(statement: ast.stmt) -> bool:
    """Tells whether a statement gives a name in capitals a value that nothing can change."""
    match statement:
        case ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant() | ast.UnaryOp() | ast.Tuple()):
            return name.isupper()
    return False
