"""Lists the forms in which a heap may want its keys."""

import ast
from collections.abc import Iterator

from ..source import Source
from .members import own_classes, parameters_of
from .plan import literal
from .probing import Prober
from .vocabulary import is_named_like

# This makes an object with any fields. It stands in for the elements of a class that is not in the file.
STAND_IN = "__import__('types').SimpleNamespace"


def compared_fields(source: Source) -> set[str]:
    """Lists the attributes that stand beside a `<` or the like."""
    comparisons = [node for node in source.nodes if isinstance(node, ast.Compare)]
    orderings = [node for node in comparisons if isinstance(node.ops[0], (ast.Lt, ast.LtE, ast.Gt, ast.GtE))]
    sides = [side for node in orderings for side in (node.left, *node.comparators)]
    return {side.attr for side in sides if isinstance(side, ast.Attribute)}


def element_forms(prober: Prober) -> Iterator[str]:
    """Lists what a heap may hold for a key: the key itself, an object of one of the code's classes, a pair or a dict."""
    yield "{key}"
    compared = compared_fields(prober.source)
    for kind in own_classes(prober.code.names):
        parameters = [one for one in parameters_of(kind) or [] if one.kind == one.POSITIONAL_OR_KEYWORD]
        required = max(sum(one.default is one.empty for one in parameters), 1)
        # The field that the code compares may be an optional one, which would otherwise be the same in all elements.
        for optional in [one.name for one in parameters[required:] if one.name in compared]:
            yield f"{kind.__name__}({'{item}, ' * required}{optional}={{key}})"
        for count in range(required, min(len(parameters), max(required, 2)) + 1):
            for position in sorted(range(count), key=lambda position: not is_named_like(parameters[position].name, "key")):
                yield f"{kind.__name__}({', '.join('{key}' if other == position else '{item}' for other in range(count))})"
    yield from ("({key}, {item})", "({item}, {key})", "[{key}, {item}]", "[{item}, {key}]")
    subscripts = (node.slice for node in prober.source.nodes if isinstance(node, ast.Subscript))
    fields = sorted({one.value for one in subscripts if isinstance(one, ast.Constant) and isinstance(one.value, str)})[:4]
    for chosen in fields:
        yield "{{" + ", ".join(f"{literal(repr(name))}: {'{key}' if name == chosen else '{item}'}" for name in fields) + "}}"
    yield from stand_ins(prober.source)


def stand_ins(source: Source) -> list[str]:
    """Gives an object with the fields that the code expects of its elements, if it orders them by just one of these."""
    called = {node.func for node in source.nodes if isinstance(node, ast.Call)}
    uses = [node for node in source.nodes if isinstance(node, ast.Attribute) and node not in called]
    own = {node.attr for node in uses if ast.unparse(node.value) == "self"}
    fields = sorted({node.attr for node in uses} - own)
    compared = compared_fields(source) & set(fields)
    if len(compared) != 1 or len(fields) > 6:
        return []
    # The name comes first, since the code may overwrite another field with the element's position.
    written = {node.attr for node in uses if isinstance(node.ctx, ast.Store)}
    names = [field for field in fields if field not in compared | written] or ["name"]
    values = {**dict.fromkeys(names, "{item}"), compared.pop(): "{key}"}
    values |= {field: "0" for field in fields if field not in values}
    return [f"{STAND_IN}({', '.join(f'{field}={value}' for field, value in values.items())})"]
