"""Lists what may be the heap: a class, or functions on a list, on something that they make themselves, or on globals."""

import ast
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ..metering import MeteredCode
from ..source import Source
from .arguments import DEPTH, constructor_calls, order_texts, takes_the_order, with_last_argument, with_shape_given
from .global_state import declared_globals, reset_of, size_set_by_driver, state_of
from .members import Member, functions_in, methods_of, own_classes
from .plan import literal

# What the unused first place of a list may hold, other than None.
FILLER = re.compile(r"0|-1|-?(float\(.*\)|math\.inf|sys\.maxsize|[A-Z_]+)|-?9{3,}|'.?'")


@dataclass
class Subject:
    name: str
    # The template that makes an empty heap.
    make: str
    members: list[Member]
    # Whether each function is given the heap as an argument.
    takes_heap: bool = False
    is_list: bool = False
    # The template of a call of the constructor with a list of keys, if it may take one.
    make_from_keys: str = ""
    globals: list[str] = field(default_factory=list)
    # Where the functions are told the order with each call, this is what they are told.
    flag: str = ""
    # Where no function takes the keys, these lines put a list of them in, as the user's driver would.
    fill: str = ""


def with_flags(source: Source, subjects: Iterator[Subject]) -> Iterator[Subject]:
    """Some functions take the order as their last argument. Such a subject is given once for each value of that."""
    for subject in subjects:
        if not any(map(takes_the_order, subject.members)):
            yield subject
            continue
        for value in order_texts(source)[:4] or ["True", "False"]:
            members = [with_last_argument(one, value) if takes_the_order(one) else one for one in subject.members]
            yield replace(subject, members=members, flag=value)


def fields_with_example_keys(kind: ast.AST | None) -> list[str]:
    """Lists the fields in which a new object already holds some keys, as after `self.keys = [9, 4, 7]`."""
    body = kind.body if isinstance(kind, ast.ClassDef) else []
    constructors = [one for one in body if isinstance(one, ast.FunctionDef) and one.name == "__init__"]
    found = []
    for statement in body + [statement for one in constructors for statement in one.body]:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name) | ast.Attribute(attr=name)], value=ast.List(elts=elements)):
                numbers = {one.value for one in elements if isinstance(one, ast.Constant) and type(one.value) is int}
                is_own = statement in body or isinstance(statement.targets[0], ast.Attribute)
                found += [name] if is_own and len(numbers) > 2 else []
    return found


def fillers_set_by_driver(source: Source, kind: str) -> list[str]:
    """Gives the lines by which the driver puts an unused first place into a new object, as in `h.data = [0]`."""
    objects: set[str] = set()
    found: dict[str, str] = {}
    for node in ast.walk(source.tree):
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Call(func=ast.Name(id=called))) if called == kind:
                objects.add(name)
            case ast.Assign(targets=[ast.Attribute(value=ast.Name(id=name), attr=attribute)], value=ast.List(elts=[only])):
                if name in objects and (FILLER.fullmatch(ast.unparse(only)) or ast.unparse(only) == "None"):
                    found.setdefault(attribute, literal(ast.unparse(only)))
    return [f"{{h}}.{attribute} = [{filler}]" for attribute, filler in found.items()]


def class_subjects(source: Source, names: dict[str, Any], kind: type) -> Iterator[Subject]:
    name = kind.__name__
    methods = with_shape_given(source, methods_of(source, kind, "{h}"))
    emptying = [f"{{h}}.{field} = []" for field in fields_with_example_keys(source.definitions.get(name))]
    # A method that is told the depth makes the list, so it has to come before any insert.
    emptying += [f"{one.callee}([], {one.flag})" for one in methods if DEPTH in one.flag and one.required == 1][:1]
    emptying += fillers_set_by_driver(source, name)
    for make, with_keys in constructor_calls(source, name, kind):
        yield Subject(name, "\n".join(["{h} = " + make, *emptying]), methods, make_from_keys=with_keys)


def has_fields(kind: ast.AST | None) -> bool:
    """Tells whether the objects of a class keep more than numbers, such as a count of swaps."""
    assignments = (node for node in ast.walk(kind) if isinstance(node, ast.Assign)) if kind else ()
    return any(isinstance(one.targets[0], ast.Attribute) and not isinstance(one.value, ast.Constant) for one in assignments)


def static_subject(source: Source, kind: type) -> Subject:
    """Takes a class for a mere collection of functions on a list."""
    methods = methods_of(source, kind, f"{kind.__name__}()")
    if has_fields(source.definitions.get(kind.__name__)):
        methods = [one for one in methods if "()" not in one.callee]
    return Subject(kind.__name__, "{h} = []", methods, takes_heap=True, is_list=True)


def function_subjects(code: MeteredCode) -> Iterator[Subject]:
    source, names = code.source, code.names
    functions = with_shape_given(source, functions_in(source, names))
    state = state_of(code, functions)
    reset = reset_of(code, state)

    factories: list[tuple[str, Any]] = [(kind.__name__, kind) for kind in own_classes(names)]
    factories += [(one.name, names[one.name]) for one in functions if one.required <= 1 and makes_something(one.node)]
    for callee, factory in factories:
        others = [one for one in functions if one.name != callee]
        # A list with a field for its size, as in textbooks that write `A.heap_size`, is made of a plain one.
        is_a_list = isinstance(factory, type) and issubclass(factory, list)
        for make, with_keys in itertools.islice(constructor_calls(source, callee, factory), 3):
            if is_a_list or "[" not in make:
                yield Subject("", "{h} = " + make, others, takes_heap=True, make_from_keys=with_keys if is_a_list else "")
    for start in starting_values(source):
        yield Subject("", f"{reset}\n{{h}} = {literal(start)}", functions, takes_heap=True, globals=state)
    if declared_globals(source) & set(state):
        yield Subject("", f"{reset}\n{{h}} = []", functions, takes_heap=True, globals=state)
    if state:
        yield Subject("", reset, functions, globals=state)
        filled = [f"{name}.clear()" for name in state if isinstance(names[name], list) and len(names[name]) > 1]
        sizes = {size for one in functions if (size := size_set_by_driver(source, one)) and size[0] in state}
        if filled:
            emptied = [f"{name} = {offset}" for name, offset in sorted(sizes)]
            yield Subject("", "\n".join([reset, *filled, *emptied]), functions, globals=state)
    on_a_list = [replace(one, size_global=size_set_by_driver(source, one)) for one in functions]
    yield Subject("", "{h} = []", on_a_list, takes_heap=True, is_list=True)


def makes_something(node: ast.AST | None) -> bool:
    """Tells whether a function is short and has no loop, as one that makes an empty heap is."""
    if not isinstance(node, ast.FunctionDef) or not isinstance(node.body[-1], ast.Return):
        return False
    has_a_list = any(isinstance(part, ast.List) for part in ast.walk(node))
    return has_a_list and not any(isinstance(part, (ast.For, ast.While, ast.If)) for part in ast.walk(node))


def starting_values(source: Source) -> list[str]:
    """Lists what the code's own driver starts a heap from, where that is not an empty list: `[0]`, say, or a dict."""
    found: list[str] = []
    for node in ast.walk(source.tree):
        match node:
            case ast.Assign(targets=[ast.Name()], value=ast.List(elts=[only]) as value) if ast.unparse(only) != "None":
                found += [ast.unparse(value)] if FILLER.fullmatch(ast.unparse(only)) else []
            case ast.Assign(targets=[ast.Name()], value=ast.Dict(values=values) as value):
                found += [ast.unparse(value)] if any(isinstance(part, (ast.List, ast.BinOp)) for part in values) else []
    return list(dict.fromkeys(found))[:3]
