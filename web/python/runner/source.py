"""What can be told from the text of the user's code, without running it."""

import __future__

import ast
from collections.abc import Iterable
from functools import cache, lru_cache
from types import CodeType

from .driver import split_top_level
from .scopes import definitions_in

FILE = "<your code>"
MOST_NUMBERS = 20
# Code that is copied from a web page or a PDF has these in place of spaces, or between its characters.
ODD_SPACES = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF], ""),
}


def names_in(nodes: Iterable[ast.AST]) -> list[str]:
    return sorted({part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)})


def head_of(statement: ast.stmt) -> ast.stmt | ast.expr:
    """What runs of a statement before the lines under it do."""
    if isinstance(statement, (ast.If, ast.While)):
        return statement.test
    return statement.iter if isinstance(statement, ast.For) else statement


def is_run_in_pieces(head: ast.stmt | ast.expr) -> bool:
    if hasattr(head, "body") and isinstance(head, ast.stmt) or isinstance(head, ast.Match):
        return False
    return head.lineno != head.end_lineno or any(isinstance(part, ast.comprehension) for part in ast.walk(head))


def parse(text: str) -> ast.Module:
    """Odd spaces are replaced only if Python refuses the text, since in a string they may be meant."""
    try:
        return ast.parse(text, FILE)
    except SyntaxError:
        return ast.parse(text.translate(ODD_SPACES), FILE)


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tree = tree = parse(text)
        # Compiling the whole finds the errors that lie between the statements.
        self.flags = compile(tree, FILE, "exec", dont_inherit=True).co_flags & __future__.annotations.compiler_flag
        self.definitions = dict(definitions_in(tree))
        self.compiled = cache(self.compile_alone)
        # Given the wanted names and `keeps_effects`, this gives the statements that set the code up, and its driver.
        self.split = cache(lambda wanted, keeps_effects: split_top_level(tree, set(wanted), keeps_effects))
        self.nodes = [part for node in tree.body if isinstance(node, (ast.FunctionDef, ast.ClassDef)) for part in ast.walk(node)]
        # For the line of an `if`, a `while` or a `for`: the lines under it.
        self.bodies = {
            node.lineno: range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
            for node in self.nodes
            if isinstance(node, (ast.If, ast.While, ast.For)) and node.lineno < node.body[0].lineno
        }
        # For each line of a statement or a header that Python goes over more than once: the line that it starts on.
        self.starts = {
            line: node.lineno
            for node in self.nodes
            if isinstance(node, ast.stmt) and is_run_in_pieces(head := head_of(node))
            for line in range(node.lineno, (head.end_lineno or 0) + 1)
        }

    def compile_alone(self, statement: ast.stmt) -> CodeType:
        code: CodeType = compile(ast.Module([statement], []), FILE, "exec", self.flags, dont_inherit=True)
        return code

    def hints(self) -> dict[str, object]:
        return {"indexes": self.indexes(), "returned": self.returned(), "numbers": self.numbers()}

    def indexes(self) -> list[str]:
        """The names that stand between square brackets, and those that are copied into them."""
        found = set(names_in(node.slice for node in self.nodes if isinstance(node, ast.Subscript)))
        for node in self.nodes:
            match node:
                case ast.Assign(targets=[ast.Name(id=target)], value=ast.Name(id=copied)) if target in found:
                    found.add(copied)
        return sorted(found)

    def returned(self) -> list[str]:
        return names_in(node for node in self.nodes if isinstance(node, ast.Return))

    def numbers(self) -> list[int]:
        """The largest whole numbers in the functions. One of them may be a bound that the search has to pass."""
        literals = (node.value for node in self.nodes if isinstance(node, ast.Constant))
        return sorted({value for value in literals if type(value) is int and 2 < value < 10**9})[-MOST_NUMBERS:]


@lru_cache(maxsize=1)
def read(text: str) -> Source:
    return Source(text)
