"""Answers what the heap lab asks. `crates/labs/heap/src/python/requests.rs` has the form of its requests."""

import ast
from functools import lru_cache
from typing import Any

from ..functions import Answer, takes
from ..isolation import fresh_globals
from ..metering import metered
from ..scopes import names_bound, names_mentioned, needed_by
from ..source import Source
from ..top_level import TopLevel, run_top_level
from .choices import choices_in
from .costs import measure
from .examine import Examiner
from .findings import findings_of
from .own_example import own_example
from .plan import Plan
from .probing import Prober, has_shared_state
from .roster import STANDARD
from .scripts import record_script, try_scripts

OWN_NAMES = frozenset([*STANDARD, "solve"])


def parts_of_top_level(source: Source) -> tuple[list[ast.stmt], list[ast.stmt]]:
    """Gives the setup and the driver. A heap in a global must not start with the keys that the driver has put in."""
    functions = [node for name, node in source.definitions.items() if name in OWN_NAMES and isinstance(node, ast.FunctionDef)]
    takes_a_list = bool(functions) and all(len(node.args.args) == STANDARD.get(node.name, 1) for node in functions)
    setup, driver = source.split(OWN_NAMES, takes_a_list)
    return setup, driver


def is_for_the_driver(statement: ast.stmt, source: Source, needed: set[str]) -> bool:
    """Tells whether an import brings in something that the code uses, though none of the heap's functions does."""
    names = names_bound(statement)
    return (
        isinstance(statement, (ast.Import, ast.ImportFrom))
        and names.isdisjoint(needed)
        and bool(names & names_mentioned(source.tree))
    )


@lru_cache(maxsize=1)
def examined(source: Source, may_try: bool) -> Answer:
    (setup, driver), choices = parts_of_top_level(source), choices_in(source.text)
    with fresh_globals() as names:
        top = run_top_level(source, setup, names)
        defined = set(names)
        has_solve = takes(names.get("solve"), ["d"])
    with metered(source, setup) as code:
        examiner = Examiner(Prober(code, may_try), choices)
        heaps = examiner.heaps()
        findings = findings_of(heaps, examiner.signs, choices, driver, code.names)
    roots = {role.name for one in heaps for role in one.plan.roles.values()} | {one.plan.name for one in heaps} | {"solve"}
    needed = needed_by(roots if heaps or has_solve else source.definitions, source.definitions)
    optional = {one: cause for one, cause in top.failures.items() if is_for_the_driver(one, source, needed)}
    vital = TopLevel(failures={one: cause for one, cause in top.failures.items() if one not in optional})
    missing = (needed | OWN_NAMES | ({*source.definitions} if not heaps else set())) - defined
    if cause := vital.failure_that_matters(missing):
        return {"failure": cause}
    jobs = {job for plan in findings["plans"] for job in plan["adapter"]["roles"]}
    return {
        "functions": sorted(jobs | ({"solve"} if has_solve else set())),
        "passed_over": list(top.failures.values()),
        "hints": source.hints(),
        "output": top.output,
        "result": findings,
    }


def answer_request(source: Source, request: dict[str, Any]) -> Answer:
    setup, _ = parts_of_top_level(source)
    plan = Plan.from_data(request["plan"]).counted_from(request["base"])
    if request["kind"] == "record":
        with fresh_globals() as names:
            run_top_level(source, setup, names)
            return record_script(source, names, plan, request["script"], request["records"])
    with metered(source, setup) as code:
        match request["kind"]:
            case "try":
                return {"result": try_scripts(code, plan, request["scripts"], has_shared_state(code))}
            case "costs":
                return {"result": measure(Prober(code, may_try=True), plan)}
        return {"result": own_example(code, plan, source.tree.body)}
