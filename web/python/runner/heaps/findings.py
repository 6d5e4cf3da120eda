"""Puts what was found into the form that `crates/labs/heap/src/python/findings.rs` reads."""

import ast
import re
from dataclasses import replace
from typing import Any

from ..scopes import DRIVER_NAME, definitions_in
from .assignment import Assignment
from .choices import Choices
from .plan import JOBS, Plan
from .roster import STANDARD
from .signs import Signs, is_a_stub
from .vocabulary import OTHER_SORT, SIFT, is_plainly_a_peek, suggests, words_of

# A function with such a name does a job of its own, even if another calls it as a helper.
OPERATION_NAME = re.compile(
    r"\b(insert|add|push|enq|deq|del|remove|erase|extract|pop|poll|decrease|increase|update|change|replace|build|sort)"
)


def limited(plan: Plan, choices: Choices) -> Plan:
    """Leaves out the jobs that are not to be tested. An object keeps its insert, which puts its keys in."""
    if choices.only is None:
        return plan
    kept = {*choices.only, *([] if plan.is_list else ["insert"])}
    if plan.is_standard:
        kept |= {job for job, role in plan.roles.items() if job in STANDARD and role.name == job}
    return replace(plan, roles={job: role for job, role in plan.roles.items() if job in kept})


def variants_of(assignment: Assignment) -> list[tuple[Plan, list[str], str]]:
    """Lists the plans that give a job to another function. Each has the jobs that differ, and the choice that leads to it."""
    plan = assignment.plan
    variants = [(replace(plan, roles={**plan.roles, job: role}), job, role.name) for job, role in assignment.spares]
    # A delete by key is called only where there is no delete by index.
    if {"delete", "remove"} <= plan.roles.keys():
        variants.append((plan, "remove", plan.roles["remove"].name))
    found = []
    for variant, job, name in variants:
        is_hidden = job == "remove" and "delete" in variant.roles
        roles = {other: role for other, role in variant.roles.items() if other != "delete" or not is_hidden}
        found.append((replace(variant, roles=roles), [job], f"{job}={name}" + " delete=none" * is_hidden))
    return found


def may_be_a_heap(kind: ast.ClassDef, signs: Signs) -> bool:
    has_a_list = any(isinstance(part, (ast.List, ast.Subscript)) for part in ast.walk(kind))
    return has_a_list and any(signs.is_about_a_heap(name) or suggests(name, "extract") for name, _ in definitions_in(kind))


def changers(signs: Signs, heaps: list[Assignment]) -> list[tuple[str, str]]:
    """Lists the public functions and methods that change a heap, peek at it or have yet to be written, each after its class."""
    classes = {one.plan.name for one in heaps}
    found: list[tuple[str, str]] = []
    for owner, node in signs.source.definitions.items():
        is_a_class = isinstance(node, ast.ClassDef)
        is_another_class = isinstance(node, ast.ClassDef) and owner not in classes and not may_be_a_heap(node, signs)
        if DRIVER_NAME.match(owner) or is_another_class:
            continue
        for name, function in definitions_in(node) if is_a_class else [(owner, node)]:
            is_unwritten = is_a_stub(function) and any(suggests(name, job) for job in JOBS)
            changes = isinstance(function, (ast.FunctionDef, ast.Lambda)) and name in signs.changing
            is_other = name.startswith("_") or DRIVER_NAME.match(name) or OTHER_SORT.search(words_of(name))
            is_a_peek = (
                (owner if is_a_class else "") in classes and isinstance(function, ast.FunctionDef) and is_plainly_a_peek(name)
            )
            if (changes or is_unwritten or is_a_peek) and not is_other:
                found.append((owner if is_a_class else "", name))
    return found + constructors_that_build(signs, heaps)


def constructors_that_build(signs: Signs, heaps: list[Assignment]) -> list[tuple[str, str]]:
    """Lists the constructors that may take a list of keys and arrange them, each after its class."""
    owners = dict.fromkeys(one.plan.name for one in heaps if one.plan.name and one.subject.make_from_keys)
    return [(owner, "__init__") for owner in owners if signs.constructor_arranges()]


def helpers_of(plan: Plan, signs: Signs) -> list[str]:
    """Lists the functions that are tested through those of the plan, and have no job of their own."""
    reached = signs.reached_from(role.name for role in plan.roles.values())
    # A constructor that is given no keys does not try out the functions by which it would arrange them.
    reached |= signs.reached_from(["__init__"] * bool(plan.name)) - signs.tree_walkers
    aliased = {
        one
        for role in plan.roles.values()
        if role.line == 1 or role.name not in dict(signs.functions)
        for one in signs.calls.get(role.name, ())
    }
    has_own_job = {name for name in reached if OPERATION_NAME.search(words_of(name)) and not SIFT.search(words_of(name))}
    return sorted(reached - has_own_job | reached & aliased)


def findings_of(
    heaps: list[Assignment], signs: Signs, choices: Choices, driver: list[ast.stmt], names: dict[str, Any]
) -> dict[str, Any]:
    plans: list[dict[str, Any]] = []
    for one in heaps:
        kind = names.get(one.plan.name)
        common = {
            "owners": [owner.__name__ for owner in kind.__mro__] if isinstance(kind, type) else [],
            "functions": [member.name for member in one.subject.members],
        }
        variants = variants_of(one) if choices.only is None else []
        for plan, focus, choice in [(limited(one.plan, choices), [], ""), *variants]:
            plans.append(
                {"adapter": plan.as_data(), "focus": focus, "choice": choice, "helpers": helpers_of(plan, signs), **common}
            )
    tried_names = {role.name for one in heaps for role in one.plan.roles.values()} | {one.plan.name for one in heaps}
    in_driver = {part.id for one in driver for part in ast.walk(one) if isinstance(part, ast.Name)}
    in_driver |= {part.attr for one in driver for part in ast.walk(one) if isinstance(part, ast.Attribute)}
    return {
        "plans": plans,
        "changers": changers(signs, heaps),
        "has_chosen_a_heap": bool(choices.heap),
        "chosen_jobs": list(choices.functions),
        "driver_uses_the_heap": bool((in_driver | signs.reached_from(in_driver)) & tried_names),
    }
