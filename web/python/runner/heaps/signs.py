"""What the text of the code shows: which functions call which, which change a list, and which look like a heap's."""

import ast
import re
from collections.abc import Iterable

from ..scopes import Function, globals_used, parameters_of
from ..source import Source
from .members import Member
from .plan import Order
from .vocabulary import HEAP_WORD, is_named_like, order_in, words_of

ADDING_METHODS = {"append", "extend", "insert"}
REARRANGING_METHODS = {"pop", "remove", "sort", "reverse", "clear"}
LIBRARY_CHANGES = re.compile(r"_?heap(push|pop|ify|replace)|insort|shuffle")


def root_of(value: ast.expr) -> str | None:
    """Gives the `a` of `a.items[0]`. A slice is a copy, and has none."""
    match value:
        case ast.Name(id=name):
            return name
        case ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
            return None
        case ast.Attribute(value=inner) | ast.Subscript(value=inner):
            return root_of(inner)
    return None


def changes_a_heap(function: Function, changing: set[str]) -> bool:
    """Tells whether it changes what it is given, or rearranges a global. `changing` are the functions that are known to."""
    given = set(parameters_of(function))
    outside = given | globals_used(function)
    for part in ast.walk(function):
        match part:
            case ast.Assign(targets=[ast.Name(id=alias)], value=value) if root_of(value) in outside:
                outside.add(alias)
            case ast.Assign(targets=[ast.Tuple(elts=aliases)], value=ast.Tuple(elts=values)):
                pairs = zip(aliases, values, strict=False)
                outside |= {one.id for one, value in pairs if isinstance(one, ast.Name) and root_of(value) in outside}
            case ast.Subscript(ctx=ast.Store() | ast.Del()) if root_of(part) in outside:
                return True
            case ast.Assign(targets=[ast.Attribute() as target], value=value) if root_of(target) in outside:
                if not isinstance(value, ast.Constant):
                    return True
            case ast.AugAssign(target=target, value=ast.List()) if root_of(target) in given:
                return True
            case ast.AugAssign(target=ast.Name(id=name), op=ast.Add(), value=ast.Name(id=other)) if {name, other} <= given:
                if is_named_like(name, "list"):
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


def goes_up_or_down_a_tree(node: ast.AST) -> bool:
    """Tells whether this is the index of a parent or a child, such as `(i - 1) // 2`. The middle of a range is neither."""
    match node:
        case ast.BinOp(left=ast.BinOp(op=ast.Add() | ast.Sub(), right=other), op=ast.FloorDiv() | ast.RShift()):
            return isinstance(other, ast.Constant)
        case ast.BinOp(left=ast.Name() | ast.Attribute(), op=ast.FloorDiv(), right=ast.Constant(value=2)):
            return True
        case ast.BinOp(left=ast.BinOp(op=ast.Mult() | ast.LShift()) as doubled, op=ast.Add(), right=ast.Constant(value=1 | 2)):
            return any(isinstance(part, ast.Constant) and part.value in (1, 2) for part in (doubled.left, doubled.right))
        case ast.AugAssign(op=ast.FloorDiv(), value=ast.Constant(value=2)) | ast.AugAssign(op=ast.RShift()):
            return True
    return False


class Signs:
    """Functions and methods are known by their bare names here, so two that share a name count as one."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.functions: list[tuple[str, Function]] = [
            (node.name, node) for node in source.nodes if isinstance(node, ast.FunctionDef)
        ]
        self.functions += [(name, node) for name, node in source.definitions.items() if isinstance(node, ast.Lambda)]
        own = {name for name, _ in self.functions}
        self.calls: dict[str, set[str]] = {}
        # The functions that work out the index of a parent or a child, or use `heapq`.
        self.tree_walkers: set[str] = set()
        for name, node in self.functions:
            parts = list(ast.walk(node))
            used = {part.id for part in parts if isinstance(part, ast.Name)}
            used |= {part.attr for part in parts if isinstance(part, ast.Attribute)}
            self.calls[name] = self.calls.get(name, set()) | used & own - {name}
            has_indexes = any(isinstance(part, ast.Subscript) for part in parts) or len(parts) < 30
            if has_indexes and any(map(goes_up_or_down_a_tree, parts)) or any(one.startswith("heap") for one in used - own):
                self.tree_walkers.add(name)
        for name, value in source.definitions.items():
            if isinstance(value, ast.Name) and value.id in own:
                self.calls[name] = {value.id}
        self.changing: set[str] = set()
        while more := {
            name for name, node in self.functions if name not in self.changing and changes_a_heap(node, self.changing)
        }:
            self.changing |= more

    def reached_from(self, names: Iterable[str]) -> set[str]:
        """Lists the functions that these call, directly or through others."""
        reached: set[str] = set()
        waiting = list(names)
        while waiting:
            new = self.calls.get(waiting.pop(), set()) - reached
            reached |= new
            waiting += new
        return reached

    def is_about_a_heap(self, name: str) -> bool:
        reached = {name} | self.reached_from([name])
        return not reached.isdisjoint(self.tree_walkers) or any(HEAP_WORD.search(words_of(one)) for one in reached)

    def constructor_arranges(self) -> bool:
        """Tells whether a constructor calls something that sifts, as one does that makes a heap of a list."""
        return not self.tree_walkers.isdisjoint(self.reached_from(["__init__"]))

    def order_of(self, name: str) -> Order | None:
        """Gives the order that a function's name states, or else the only one that the names of its helpers state."""
        of_helpers = {order_in(one) for one in self.reached_from([name])} - {None}
        return order_in(name) or (of_helpers.pop() if len(of_helpers) == 1 else None)

    def order_in_variables(self) -> Order | None:
        """Gives the order that names such as `largest` or `smaller_child` state, if they agree."""
        names = (node.id for node in self.source.nodes if isinstance(node, ast.Name))
        stated = {order_in(re.sub(r"(larg|small)er", r"\1est", name)) for name in names} - {None}
        return stated.pop() if len(stated) == 1 else None

    def words_used_by(self, name: str) -> set[str]:
        """Lists the names and the attributes in a function and in those that it calls."""
        reached = {name} | self.reached_from([name])
        parts = [part for one, node in self.functions if one in reached for part in ast.walk(node)]
        names = {part.id for part in parts if isinstance(part, ast.Name)}
        return names | {part.attr for part in parts if isinstance(part, ast.Attribute)}

    def is_no_plain_insert(self, member: Member, raises: bool) -> bool:
        """Tells whether a function with the name of an insert, which has never left the right keys, has another purpose.

        It may only sift up a key that its caller has appended. Or it may drop keys on purpose, to keep the best few.
        """
        words = self.words_used_by(member.name)
        indexes = {ast.unparse(part.slice) for part in member.parts() if isinstance(part, ast.Subscript)}
        is_given_a_position = member.takes_an_index() or not indexes.isdisjoint(member.parameters)
        only_sifts = is_given_a_position and words.isdisjoint({"append", "heappush"})
        drops_keys = any(re.fullmatch(r"_?(heap)?(pop|pushpop|replace)(_max)?", word) for word in words)
        return only_sifts or (drops_keys and not raises)

    def may_change(self, member: Member) -> bool:
        """Tells whether a function changes a heap or, in code that changes nothing in place, returns a new one."""
        is_called = any(member.name in called for called in self.calls.values())
        return member.name in self.changing or (not self.changing and not is_called and self.is_about_a_heap(member.name))

    def counts_from_zero(self) -> bool:
        """Tells whether the code has a formula that only a heap with its root at index 0 has."""
        return re.search(r"- ?1\) ?(//? ?2|>> ?1)|2 ?\* ?\w+\)? ?\+ ?2|\* ?2\)? ?\+ ?2", self.source.text) is not None

    def counts_from_one(self) -> bool:
        """Tells whether the functions look at index 1 of a list and never at index 0."""
        indexes = {ast.unparse(node.slice) for node in self.source.nodes if isinstance(node, ast.Subscript)}
        return "1" in indexes and "0" not in indexes and not self.counts_from_zero()


def is_a_stub(node: ast.AST | None) -> bool:
    """Tells whether a function has yet to be written."""
    body = node.body if isinstance(node, ast.FunctionDef) else [ast.Break()]
    is_empty = re.compile(r"pass|\.\.\.|return( None)?|raise NotImplemented.*|['\"].*", re.DOTALL)
    return all(is_empty.fullmatch(ast.unparse(statement)) for statement in body)
