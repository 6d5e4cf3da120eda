"""A plan is the adapter for one heap: the lines of Python that make it, read its keys and call each of its functions.

The lines are templates, so that the same text is both run and shown to the user. A template may have these fields:

    {h}         the heap, which is an object, a list or a dict
    {r}         the result of the call
    {key}       the key that is put in
    {item}      the name that goes with that key, in a heap of pairs
    {element}   what the heap holds for that key, such as a pair or a node
    {target}    what is deleted or changed: its index, its key, its name or the element itself
    {keys}      a list of elements, for a build or a sort
    {size}      the number of elements
    {capacity}  room for more elements than will be put in
"""

from dataclasses import asdict, dataclass, field
from functools import lru_cache
from types import CodeType
from typing import Any, Literal

type Order = Literal["min", "max"]
type Target = Literal["", "index", "key", "item", "element"]

# "delete" takes an index, and "remove" takes a key, a name or an element.
JOBS = ("insert", "extract", "peek", "delete", "remove", "decrease", "increase", "replace", "pushpop", "build", "sort")
FIELDS = ("h", "key", "item", "element", "target", "keys", "size", "capacity")


@dataclass
class Role:
    """How one of the user's functions does one job."""

    name: str
    call: str
    line: int = 1
    target: Target = ""
    # What is added to the list's own index, for a function that counts in another way than the list does.
    index_shift: int = 0
    # What follows the result, or each element of a sort's result, to give its key. It is None if the result is not read.
    result: str | None = None
    # Whether that gives the element's name in place of its key.
    gives_item: bool = False
    # The number of unused places in front of the list that a build or a sort is given, and of a sort's result.
    front: int = 0
    front_of_result: int = 0
    sorts_descending: bool = False
    # Whether trying the function has shown that it does this job. Otherwise only its name says so.
    is_confirmed: bool = True
    # The share of the probes that it got right.
    quality: float = 1.0


@dataclass
class Layout:
    """Where and how the heap keeps its keys."""

    # The expression for the list. It is empty if there is no binary heap in a list, so that only results can be judged.
    place: str = "{h}"
    base: int = 0
    # What follows an element of the list to give its key, and its name. None means that the element does not hold it.
    key_path: str | None = ""
    item_path: str | None = None
    is_negated: bool = False
    # The expression for the number of keys. It is empty if that is the length of the list.
    size: str = ""
    # Whether the list has a fixed length, and its unused places hold None or an infinite number.
    is_padded: bool = False


@dataclass
class Plan:
    # What the user calls this heap: its class, or an empty text for functions.
    name: str
    make: str
    order: Order = "min"
    # Whether the functions work on any list that they are given. Otherwise keys get in only through the code itself.
    is_list: bool = False
    # Whether the functions have the lab's own names and parameters, so that the input says where the root is.
    is_standard: bool = False
    layout: Layout = field(default_factory=Layout)
    element: str = "{key}"
    has_numbered_items: bool = False
    roles: dict[str, Role] = field(default_factory=dict)
    # The call that puts the first keys in, for a heap that cannot be filled by inserts.
    loader: Role | None = None
    # Whether the code has no way to hold a key twice.
    needs_distinct_keys: bool = False
    # The numbers of keys at which the code may refuse to take more.
    capacities: list[int] = field(default_factory=list)
    # The globals that hold the heap. They are listed among the variables.
    globals: list[str] = field(default_factory=list)

    def counted_from(self, base: int) -> Plan:
        """Functions with the lab's own names get their list as the input has it. Any other heap keeps its own layout."""
        if self.is_standard and base != self.layout.base:
            self.layout.base = base
            for role in self.roles.values():
                role.front = role.front_of_result = base
        return self

    def as_data(self) -> dict[str, Any]:
        return asdict(self)

    @staticmethod
    def from_data(data: dict[str, Any]) -> Plan:
        roles = {job: Role(**role) for job, role in data["roles"].items()}
        loader = Role(**data["loader"]) if data.get("loader") else None
        return Plan(**{**data, "layout": Layout(**data["layout"]), "roles": roles, "loader": loader})


@lru_cache(maxsize=2_000)
def compiled(template: str) -> CodeType:
    """Gives the code of a function that takes the `FIELDS`, runs the template, and returns the heap and the result."""
    body = template.format(r="_r", **{name: f"_{name}" for name in FIELDS}).replace("\n", "\n ")
    text = f"def call({', '.join(f'_{name}' for name in FIELDS)}):\n _r = None\n {body}\n return _h, _r"
    return next(part for part in compile(text, "<adapter>", "exec").co_consts if isinstance(part, CodeType))


def literal(text: str) -> str:
    """Makes a piece of the user's own code safe to stand in a template."""
    return text.replace("{", "{{").replace("}", "}}")
