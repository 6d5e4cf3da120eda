"""Tells which of the user's functions a lab can call, and which others look as if they should have been tested."""

import ast
import inspect
import re
from collections.abc import Callable, Iterable, Iterator

type Function = ast.FunctionDef | ast.Lambda

# In a lab's signatures these stand for a list of keys, and for an index into it.
LIST, INDEX = "a", "i"
INDEX_NAME = re.compile(r"^[ijk]$|ind|idx|pos|slot", re.IGNORECASE)
ADDING_METHODS = {"append", "extend", "insert"}
REARRANGING_METHODS = {"pop", "remove", "sort", "reverse", "clear"}
LIBRARY_CHANGES = re.compile(r"_?heap(push|pop|ify|replace)|insort|shuffle")
# A function with such a name does a job of its own, even if another calls it as a helper.
OPERATION_NAME = re.compile(r"insert|add|push|queue|del|remove|erase|extract|pop|poll|crease|update|change|replace|build|sort")
DRIVER_NAME = re.compile(r"main$|test|demo|menu")


def names_bound(node: ast.AST) -> set[str]:
    """The names that get a value anywhere inside the node."""
    bound: set[str] = set()
    for part in ast.walk(node):
        match part:
            case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.arg(arg=name):
                bound.add(name)
            case ast.alias(name=name, asname=other):
                bound.add(other or name.partition(".")[0])
    return bound


def globals_used(node: ast.AST) -> set[str]:
    parts = list(ast.walk(node))
    declared = {name for part in parts if isinstance(part, ast.Global) for name in part.names}
    return {part.id for part in parts if isinstance(part, ast.Name)} - names_bound(node) | declared


def definitions_in(node: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """What the top level or a class gives a name to, also under an `if` or a `try`."""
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


def root_of(value: ast.expr) -> str | None:
    """The `a` of `a.items[0]`. A slice is a copy, and has none."""
    match value:
        case ast.Name(id=name):
            return name
        case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
            return None
        case ast.Attribute(value=inner) | ast.Subscript(value=inner):
            return root_of(inner)
    return None


def is_name(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def is_used_as_a_key(function: Function, name: str) -> bool:
    """Whether the parameter is looked for in a list, and is never an index."""
    is_looked_for = False
    for part in ast.walk(function):
        match part:
            case ast.Subscript(slice=index) if any(is_name(inner, name) for inner in ast.walk(index)):
                return False
            case ast.Call(func=ast.Attribute(attr="index" | "remove"), args=[wanted]) if is_name(wanted, name):
                is_looked_for = True
            case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]):
                for one, other in (left, right), (right, left):
                    is_looked_for |= is_name(one, name) and isinstance(other, ast.Subscript)
    return is_looked_for and not INDEX_NAME.search(name)


class Functions:
    def __init__(self, tree: ast.Module) -> None:
        self.definitions = dict(definitions_in(tree))
        classes = [node for node in self.definitions.values() if isinstance(node, ast.ClassDef)]
        methods = [method for node in classes for method in definitions_in(node)]
        self.all = [
            (name, node)
            for name, node in [*self.definitions.items(), *methods]
            if isinstance(node, (ast.FunctionDef, ast.Lambda))
        ]
        self.fields = {part.attr for node in classes for part in ast.walk(node) if isinstance(part, ast.Attribute)} - set(
            dir(list)
        )

    def misfit(self, name: str, function: Callable[..., object], wanted: list[str]) -> str | None:
        """Why a function that has the name of one of the lab's is meant for another job. None if it is not."""
        try:
            inspect.signature(function).bind(*wanted)
        except TypeError:
            return "parameters"
        except ValueError:
            # Some built-in functions do not tell what they take.
            return None
        node = self.definitions.get(name)
        if not isinstance(node, (ast.FunctionDef, ast.Lambda)):
            return None
        own = dict(zip(wanted, parameters_of(node), strict=False))
        if LIST in own and self.takes_no_list(node, own[LIST]):
            return "no-list"
        return "by-key" if INDEX in own and is_used_as_a_key(node, own[INDEX]) else None

    def takes_no_list(self, function: Function, first: str) -> bool:
        """Whether the first parameter is an object or a dict, or else the list comes later."""
        appended_to = set()
        for part in ast.walk(function):
            match part:
                case ast.Subscript(value=value, slice=ast.Constant(value=str())) if is_name(value, first):
                    return True
                case ast.Attribute(value=value, attr=field) if is_name(value, first) and (
                    first == "self" or field in self.fields
                ):
                    return first != "self" or field not in dir(list)
                case ast.Attribute(value=ast.Name(id=name), attr="append"):
                    appended_to.add(name)
        return first not in appended_to and not appended_to.isdisjoint(parameters_of(function)[1:2])

    def needed_by(self, names: Iterable[str]) -> set[str]:
        """The global names that these functions use, directly or through others."""
        needed: set[str] = set()
        waiting = list(names)
        while waiting:
            node = self.definitions.get(waiting.pop())
            new = globals_used(node) - needed if node else set()
            needed |= new
            waiting += new
        return needed

    def left_untested(self, taken: list[str]) -> list[str]:
        """The public functions and methods that change a heap, and are neither taken nor mere helpers of those that are."""
        changing: set[str] = set()
        while more := {name for name, node in self.all if name not in changing and changes_a_heap(node, changing)}:
            changing |= more
        used = self.needed_by(taken)
        aliased = {node.id for name in taken if isinstance(node := self.definitions.get(name), ast.Name)}
        untested = []
        for name, node in self.all:
            is_a_method = self.definitions.get(name) is not node
            is_helper = name in used and not OPERATION_NAME.search(name.lower())
            is_covered = not is_a_method and (name in taken or name in aliased or is_helper)
            if name in changing and not is_covered and not name.startswith("_") and not DRIVER_NAME.match(name):
                untested.append(name)
        return list(dict.fromkeys(untested))


def changes_a_heap(function: Function, changing: set[str]) -> bool:
    """Whether it changes what it is given, or rearranges a global. `changing` are the functions that are known to."""
    given = set(parameters_of(function))
    outside = given | globals_used(function)
    for part in ast.walk(function):
        match part:
            case ast.Assign(targets=[ast.Name(id=alias)], value=value) if root_of(value) in outside:
                outside.add(alias)
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()) if root_of(part) in outside:
                return True
            case ast.AugAssign(target=target, value=ast.List()) if root_of(target) in given:
                return True
            case ast.Call(func=ast.Attribute(value=owner, attr=name)) if name in ADDING_METHODS and root_of(owner) in given:
                return True
            case ast.Call(func=ast.Attribute(value=owner, attr=name)) if (
                name in REARRANGING_METHODS and root_of(owner) in outside
            ):
                return True
            case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name) as called, args=arguments):
                passed = [called.value, *arguments[:1]] if isinstance(called, ast.Attribute) else arguments
                owned = {root_of(value) for value in passed} - {"heapq", "bisect", "random"}
                if (name in changing or LIBRARY_CHANGES.match(name)) and (not passed or owned & outside):
                    return True
    return False
