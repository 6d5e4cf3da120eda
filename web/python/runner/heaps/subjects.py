"""Lists what may be the heap: a class, or functions on a list, on something that they make themselves, or on globals."""

import ast
import inspect
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ..functions import first_line
from ..isolation import MODULE
from ..metering import MeteredCode
from ..scopes import DRIVER_NAME, globals_used, needed_by
from ..source import Source
from ..values import UserValue
from .plan import literal
from .vocabulary import ONLOOKER, OTHER_SORT, is_named_like, words_of

MOST_CLASSES = 12
MOST_MEMBERS = 60
MOST_CONSTRUCTOR_CALLS = 12
COMPARER = re.compile(r"cmp|comp|less|func|fn|pred|better|higher|before|order|^op$|^f$")
FLAG = re.compile(r"min|max(?!_?(size|cap|len|n))|revers|kind|type|mode|order|asc|desc|flag")
ORDER_ARGUMENT = re.compile(r"(heap_?)?(type|kind|mode|order)|(is_?)?(min|max)_?heap|is_?(min|max)|reverse")
ARITY = re.compile(r"^[dk]$|arity|degree|children")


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


def parameters_of(function: UserValue, skipped: int = 0) -> list[inspect.Parameter] | None:
    try:
        return list(inspect.signature(function).parameters.values())[skipped:]
    except TypeError, ValueError:
        return None


def member(source: Source, name: str, callee: str, function: UserValue, skipped: int = 0) -> Member | None:
    """`skipped` is 1 for a method, whose first parameter is the object."""
    words, parameters = words_of(name), parameters_of(function, skipped)
    if parameters is None or not name.isidentifier() or name.startswith("__") or DRIVER_NAME.match(name):
        return None
    if ONLOOKER.match(words) or OTHER_SORT.search(words):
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


def order_texts(source: Source) -> list[str]:
    """Lists the strings in the code that name an order, such as `'min'`, as pieces of a template."""
    texts = {node.value for node in source.nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return [repr(text) for text in sorted(texts, reverse=True) if re.fullmatch(r"(?i)(min|max)([-_ ]?heap)?", text)]


def with_flags(source: Source, subjects: Iterator[Subject]) -> Iterator[Subject]:
    """Some functions take the order as their last argument. Such a subject is given once for each value of that."""

    def takes_a_flag(one: Member) -> bool:
        return bool(one.parameters) and ORDER_ARGUMENT.fullmatch(one.parameters[-1].lower()) is not None

    def given(one: Member, value: str) -> Member:
        *others, last = one.parameters
        return replace(one, parameters=others, required=min(one.required, len(others)), flag=f"{last}={value}")

    for subject in subjects:
        if not any(map(takes_a_flag, subject.members)):
            yield subject
            continue
        for value in order_texts(source)[:4] or ["True", "False"]:
            members = [given(one, value) if takes_a_flag(one) else one for one in subject.members]
            yield replace(subject, members=members, flag=value)


def values_for(source: Source, callee: str, position: int, parameter: inspect.Parameter) -> list[str | None]:
    """Lists what to try for one parameter of a constructor, the likeliest first. None leaves the argument out."""
    name, default = parameter.name.lower(), parameter.default
    orders = order_texts(source)
    if default is not parameter.empty:
        if isinstance(default, bool):
            return [None, str(not default)] if FLAG.search(name) else [None]
        if isinstance(default, str):
            return [None, *orders]
        is_capacity = is_named_like(name, "size") and (default is None or isinstance(default, int) and default > 0)
        return ["{capacity}", None] if is_capacity else [None]
    # The code's own driver shows what a comparison or a flag looks like.
    shown: list[str] = []
    for call in ast.walk(source.tree):
        if isinstance(call, ast.Call) and ast.unparse(call.func) == callee:
            given = [*call.args[position : position + 1], *(one.value for one in call.keywords if one.arg == parameter.name)]
            shown += [literal(ast.unparse(one)) for one in given if isinstance(one, (ast.Lambda, ast.Attribute, ast.Name))]
    if ARITY.search(name):
        return ["2"]
    if COMPARER.search(name) or FLAG.search(name) or name == "key":
        comparers = ["lambda a, b: a < b", "lambda a, b: a - b", "lambda key: key"]
        return list(dict.fromkeys([*shown, *orders, *(["True", "False"] if FLAG.search(name) else []), *comparers]))
    if is_named_like(name, "size"):
        return ["{capacity}", "{size}"]
    return ["[]", "[None]"] if is_named_like(name, "list") else ["[]", "{capacity}", *orders, *shown]


def constructor_calls(source: Source, callee: str, function: UserValue) -> Iterator[tuple[str, str]]:
    """Gives ways to make an empty heap. Each comes with the same call for a list of keys, or with an empty text."""
    parameters = [one for one in parameters_of(function) or [] if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    choices = [values_for(source, callee, position, parameter) for position, parameter in enumerate(parameters)]

    def spelt(values: list[str | None]) -> str:
        arguments = []
        for position, (parameter, value) in enumerate(zip(parameters, values, strict=True)):
            is_named = parameter.kind == parameter.KEYWORD_ONLY or None in values[:position]
            arguments += [f"{parameter.name}={value}" if is_named else value] if value else []
        return f"{callee}({', '.join(arguments)})"

    for values in map(list, itertools.islice(itertools.product(*choices), MOST_CONSTRUCTOR_CALLS)):
        lists = [
            position
            for position, (parameter, value) in enumerate(zip(parameters, values, strict=True))
            if value in ("[]", "[None]") or value is None and may_take_a_list(parameter)
        ]
        with_keys = spelt([*values[: lists[0]], "{keys}", *values[lists[0] + 1 :]]) if lists else ""
        yield spelt(values), with_keys


def may_take_a_list(parameter: inspect.Parameter) -> bool:
    name = parameter.name.lower()
    is_other = COMPARER.search(name) or name == "key" or is_named_like(name, "size")
    return isinstance(parameter.default, (list, tuple)) or parameter.default is None and not is_other


def class_subjects(source: Source, names: dict[str, Any], kind: type) -> Iterator[Subject]:
    name = kind.__name__
    for make, with_keys in constructor_calls(source, name, kind):
        yield Subject(name, "{h} = " + make, methods_of(source, kind, "{h}"), make_from_keys=with_keys)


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
    functions = functions_in(source, names)
    used = needed_by([function.name for function in functions], source.definitions)
    used &= {name for node in source.nodes if isinstance(node, ast.FunctionDef) for name in globals_used(node)}
    data = sorted(name for name in used if isinstance(names.get(name), (list, dict, int)) and not name.startswith("__"))
    declared = {name for node in source.nodes if isinstance(node, ast.Global) for name in node.names}
    state = [name for name in data if name in declared or not isinstance(names[name], int)]
    # The user's driver may have left keys in these globals, so the lines that they are shown start by setting them again.
    resets = [
        f"{name} = {literal(ast.unparse(node))}" for name in state if isinstance(node := first_value(source, name), ast.expr)
    ]
    resets += [literal(ast.unparse(statement)) for statement in code.setup if fills_in(statement, state)]
    reset = "\n".join([f"global {', '.join(state)}", *resets]) if resets else "pass"

    factories: list[tuple[str, Any]] = [(kind.__name__, kind) for kind in own_classes(names)]
    factories += [(one.name, names[one.name]) for one in functions if one.required <= 1 and makes_something(one.node)]
    for callee, factory in factories:
        for make, _ in itertools.islice(constructor_calls(source, callee, factory), 3):
            if "[" not in make:
                yield Subject("", "{h} = " + make, [one for one in functions if one.name != callee], takes_heap=True)
    for start in starting_values(source):
        yield Subject("", f"{reset}\n{{h}} = {literal(start)}", functions, takes_heap=True, globals=state)
    if declared & set(state):
        yield Subject("", f"{reset}\n{{h}} = []", functions, takes_heap=True, globals=state)
    if state:
        yield Subject("", reset, functions, globals=state)
        filled = [f"{name}.clear()" for name in state if isinstance(names[name], list) and len(names[name]) > 1]
        if filled:
            yield Subject("", "\n".join([reset, *filled]), functions, globals=state)
    yield Subject("", "{h} = []", functions, takes_heap=True, is_list=True)


def fills_in(statement: ast.stmt, names: list[str]) -> bool:
    """Tells whether a statement puts something into one of these globals, as `heap[0] = math.inf` does."""
    match statement:
        case ast.Assign(targets=[ast.Subscript(value=ast.Name(id=name))]):
            return name in names
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr="append"))):
            return name in names
    return False


def first_value(source: Source, name: str) -> ast.AST | None:
    for node in ast.walk(source.tree):
        match node:
            case ast.Assign(targets=[ast.Name(id=target)], value=value) if target == name and node not in source.nodes:
                return None if any(isinstance(part, ast.Name) and part.id == "input" for part in ast.walk(value)) else value
    return None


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
                is_filler = re.fullmatch(r"0|-1|-?(float\(.*\)|math\.inf|sys\.maxsize|[A-Z_]+)|-?9{3,}|'.?'", ast.unparse(only))
                found += [ast.unparse(value)] if is_filler else []
            case ast.Assign(targets=[ast.Name()], value=ast.Dict(values=values) as value):
                found += [ast.unparse(value)] if any(isinstance(part, (ast.List, ast.BinOp)) for part in values) else []
    return list(dict.fromkeys(found))[:3]
