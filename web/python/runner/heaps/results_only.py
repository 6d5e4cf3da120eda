"""Makes a plan for a queue that keeps no binary heap in a list, such as a tree of nodes. Only its results can be judged."""

import random
from dataclasses import replace
from typing import Any

from .adapter import LiveHeap
from .members import Member
from .plan import Layout, Plan, Role
from .probing import SAMPLES, Prober, calls_of, parts_of, same_keys
from .storage import ORDERS, blank_plan, insert_calls
from .subjects import Subject
from .vocabulary import suggests

# The results of so many random sequences have to be right, before a list that is no heap is taken to be meant that way.
SEQUENCES = 24
TICKS_FOR_A_SEQUENCE = 100_000


def gives_right_results(prober: Prober, plan: Plan) -> bool:
    def run(heap: LiveHeap, seed: int) -> bool:
        prober.code.allow(TICKS_FOR_A_SEQUENCE)
        rng, length = random.Random(seed), 12 + 4 * seed
        heap.restart([], length)
        for key in [*rng.sample(range(1, 1_000), length), *[None] * length]:
            if heap.ledger and (key is None or rng.random() < 0.25):
                if heap.keys()[:1] != heap.perform("extract"):
                    return False
            elif key is not None:
                heap.perform("insert", key)
        return True

    return all(prober.attempt(plan, lambda heap: run(heap, seed)) for seed in range(SEQUENCES))  # noqa: B023


def without_a_list(plan: Plan) -> Plan:
    roles = {job: role for job, role in plan.roles.items() if job in ("insert", "extract", "peek")}
    return replace(plan, layout=Layout(place=""), roles=roles, is_list=False, loader=None)


def drained(heap: LiveHeap) -> tuple[Role, list[Any]] | None:
    """Inserts some keys and extracts them all. Gives the extract with the way to read its result, and the keys that came out."""
    keys, role = SAMPLES[0], heap.plan.roles["extract"]
    heap.restart(keys, len(keys))
    results = [heap.prepare(role)() for _ in keys]
    for path, _ in parts_of(results[0]):
        for reading in (replace(role, result=path), replace(role, result=path, gives_item=True)):
            if same_keys(found := [heap.key_in(reading, result) for result in results], keys):
                return reading, found
    return None


def plan_by_results(prober: Prober, subject: Subject, changing: set[str]) -> Plan | None:
    """Finds an insert and an extract in code in which no list of keys was found.

    They are known by their names. Failing that, any two of the `changing` functions will do, if they give the right keys.
    """
    heap = ["{h}"] if subject.takes_heap else []

    def members_for(job: str) -> list[Member]:
        public = [one for one in subject.members if one.name in changing and not one.name.startswith("_")]
        return [one for one in subject.members if suggests(one.name, job)] or public

    inserts = [(one, way) for one in members_for("insert") for way in insert_calls(prober, subject, one)]
    extracts = [(one, call) for one in members_for("extract") for call in calls_of(one, heap)]
    best: tuple[int, Plan] | None = None
    for inserter, (element, insert) in inserts:
        for extractor, extract in extracts:
            roles = {
                "insert": Role(inserter.name, insert, inserter.line),
                "extract": Role(extractor.name, "{r} = " + extract, extractor.line),
            }
            plan = without_a_list(replace(blank_plan(subject), element=element, roles=roles))
            if found := prober.attempt(plan, drained):
                plan.roles["extract"], keys = found
                is_named = suggests(inserter.name, "insert") and suggests(extractor.name, "extract")
                for order in ORDERS:
                    in_place = sum(one == other for one, other in zip(keys, sorted(keys, reverse=order == "max"), strict=True))
                    if in_place == len(keys):
                        return replace(plan, order=order)
                    if is_named and in_place >= 3 and (best is None or in_place > best[0]):
                        best = in_place, replace(plan, order=order)
    return best[1] if best else None
