"""Chooses the arguments that are no keys: a capacity, the order, a comparison, or the number of children."""

import ast
import inspect
import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from ..source import Source
from ..values import UserValue
from .members import Member, parameters_of
from .plan import literal
from .vocabulary import is_named_like, suggests

MOST_CONSTRUCTOR_CALLS = 12
MOST_CHILDREN = 10
COMPARER = re.compile(r"cmp|comp|less|func|fn|pred|better|higher|before|order|^op$|^f$")
FLAG = re.compile(r"min|max(?!_?(size|cap|len|n))|revers|kind|type|mode|order|asc|desc|flag")
ORDER_ARGUMENT = re.compile(r"(heap_?)?(type|kind|mode|order)|(is_?)?(min|max)_?heap|is_?(min|max)|reverse")
ARITY = re.compile(r"^[dk]$|arity|degree|children")
# A tree of this depth has room for the capacity.
DEPTH = "({capacity}).bit_length()"


def order_texts(source: Source) -> list[str]:
    """Lists the strings in the code that name an order, such as `'min'`, as pieces of a template."""
    texts = {node.value for node in source.nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return [repr(text) for text in sorted(texts, reverse=True) if re.fullmatch(r"(?i)(min|max)([-_ ]?heap)?", text)]


def factors(source: Source) -> list[ast.expr]:
    """Lists what the code divides by, and the factors of its products. A repeated list is no product."""
    found: list[ast.expr] = []
    for node in source.nodes:
        match node:
            case ast.BinOp(op=ast.FloorDiv() | ast.Div(), right=divisor):
                found.append(divisor)
            case ast.BinOp(op=ast.Mult(), left=left, right=right):
                # In `2 * k`, the `k` is an index.
                constants = [one for one in (left, right) if isinstance(one, ast.Constant)]
                is_repeated = isinstance(left, ast.List) or isinstance(right, ast.List)
                found += [] if is_repeated else constants or [left, right]
    return found


def possible_arities(source: Source) -> list[int]:
    """Lists the numbers above 2 that may be the number of a key's children, going by the formulas in the code."""
    found = factors(source)
    if any(ARITY.search(ast.unparse(one).rpartition(".")[2].strip("_").lower()) for one in found):
        return list(range(3, MOST_CHILDREN + 1))
    return [arity for arity in range(3, MOST_CHILDREN + 1) if any(ast.unparse(one) == str(arity) for one in found)]


def with_last_argument(member: Member, value: str) -> Member:
    """Gives the same function with its last parameter settled."""
    *others, last = member.parameters
    return replace(member, parameters=others, required=min(member.required, len(others)), flag=f"{last}={value}")


def takes_the_order(member: Member) -> bool:
    return bool(member.parameters) and ORDER_ARGUMENT.fullmatch(member.parameters[-1].lower()) is not None


def with_shape_given(source: Source, members: list[Member]) -> list[Member]:
    """Settles a last parameter that asks for the shape of the tree: its depth, or the number of a key's children."""
    arities = {one.id for one in factors(source) if isinstance(one, ast.Name) and ARITY.search(one.id)}

    def settled(member: Member) -> Member:
        if len(member.parameters) < 2:
            return member
        last = member.parameters[-1]
        if last in arities:
            return with_last_argument(member, "2")
        is_a_build = suggests(member.name, "build") and is_named_like(member.parameters[0], "list")
        is_depth = is_a_build and is_named_like(last, "depth") and member.required == len(member.parameters)
        return with_last_argument(member, DEPTH) if is_depth else member

    return [settled(member) for member in members]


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
        # A `k` that no index is multiplied by is the number of keys to keep.
        is_a_bound = name == "k" and all(isinstance(one, ast.Constant) for one in factors(source))
        return ["{capacity}" if is_a_bound else "2"]
    if COMPARER.search(name) or FLAG.search(name) or name == "key":
        # A name such as `max_items` may be a flag or a capacity.
        is_a_limit = name.startswith("max") and not ORDER_ARGUMENT.fullmatch(name) and name != "max"
        comparers = ["lambda a, b: a < b", "lambda a, b: a - b", "lambda key: key"]
        return list(
            dict.fromkeys(
                [*["{capacity}"] * is_a_limit, *shown, *orders, *(["True", "False"] if FLAG.search(name) else []), *comparers]
            )
        )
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
