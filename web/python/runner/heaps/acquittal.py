"""Takes a job back from a function that fails its probes, if there is a sign that the fault lies in how it was called.

The probes rest on guesses about the arguments and the list. These checks do not ask which guess is wrong. They look for
evidence that the function works when its author's own code uses it. A function that loses its job is named as not tested.
"""

import random
import re
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from .adapter import LiveHeap
from .assignment import Assignment
from .choices import Choices
from .jobs import try_build, try_role
from .plan import Role
from .probing import Evidence, Prober, is_heap
from .results_only import SEQUENCES, TICKS_FOR_A_SEQUENCE
from .signs import Signs
from .sorts import try_sort
from .storage import ORDERS
from .witness import Lists, Testimony, hear_the_driver

# A function that gets no more than this share of its probes right may owe these to chance, as a build that does nothing does.
CHANCE = 0.35
# These arguments of a constructor are guessed from no more than the name of a parameter.
GUESSED_ARGUMENT = re.compile(r"[(,=] ?(\[None\]|True|False|lambda\b|\{size\})")


def readings_of(lists: Lists) -> Lists:
    """Gives the keys that each list holds if they start at index 0, and if they start at index 1."""
    return [held[1:] for held in lists] + [held for held in lists if type(held[0]) is type(held[1])]


def is_arranged(job: str, given: Lists, left: Lists) -> bool:
    """Tells whether a call has left the keys that it was given as a build or a sort should, under either order."""

    def is_in_order(keys: list[Any]) -> bool:
        if job == "sort":
            return keys in (sorted(keys), sorted(keys, reverse=True))
        return any(is_heap(keys, order) for order in ORDERS)

    given_keys = [sorted(keys) for keys in readings_of(given)]
    return any(sorted(keys) in given_keys and is_in_order(keys) for keys in readings_of(left))


class Review:
    def __init__(self, prober: Prober, signs: Signs, choices: Choices, assignment: Assignment) -> None:
        self.prober, self.signs, self.assignment, self.plan = prober, signs, assignment, assignment.plan
        # The lab's own names and the user's choices say what a function is for, so these are held to their jobs.
        self.suspects = {
            job: role
            for job, role in self.plan.roles.items()
            if role.quality < 0.5 and job not in choices.functions and not (self.plan.is_standard and role.name == job)
        }

    @cached_property
    def testimonies(self) -> dict[int, Testimony]:
        return hear_the_driver(self.prober.source, {role.line for role in self.suspects.values()})

    def evidence_on(self, job: str, role: Role) -> Evidence:
        if job == "build":
            return try_build(self.prober, self.plan, replace(role)).evidence
        if job == "sort":
            return try_sort(self.prober, self.plan, replace(role)).evidence
        return try_role(self.prober, self.plan, job, replace(role)).evidence

    def is_acquitted(self, job: str, role: Role) -> bool:
        evidence = self.evidence_on(job, role)
        # No other way to call a function would mend a misspelt name.
        if any(map(self.prober.is_a_misspelling, evidence.errors)):
            return False
        return (
            self.serves_a_working_caller(role)
            or self.rests_on_a_guess(role)
            or self.gives_right_results(job)
            or self.works_for_the_driver(job, role, evidence)
        )

    def serves_a_working_caller(self, role: Role) -> bool:
        """Tells whether a function is a step of another that passes all its probes, and so knows how to use it."""
        working = [one.name for job, one in self.plan.roles.items() if job != "peek" and one.quality == 1]
        return role.quality <= CHANCE and role.name in self.signs.reached_from(name for name in working if name != "__init__")

    def rests_on_a_guess(self, role: Role) -> bool:
        """Tells whether the heap is made with a guessed argument, and nothing has worked that would bear the guess out."""
        is_borne_out = any(one.is_confirmed for job, one in self.plan.roles.items() if job != "peek")
        return not role.is_confirmed and not is_borne_out and GUESSED_ARGUMENT.search(self.plan.make) is not None

    def gives_right_results(self, job: str) -> bool:
        """Tells whether a build and then extracts give the keys in order, however the list looks in between."""
        build, extract = self.plan.roles.get("build"), self.plan.roles.get("extract")
        if job not in ("build", "extract") or build is None or extract is None or extract.result is None:
            return False

        def drains_in_order(seed: int, heap: LiveHeap) -> bool:
            self.prober.code.allow(TICKS_FOR_A_SEQUENCE)
            keys = random.Random(seed).sample(range(1, 1_000), 1 + 2 * seed)
            heap.make_room_for(len(keys))
            heap.perform("build", keys=keys)
            return [heap.perform("extract")[0] for _ in keys] == sorted(keys, reverse=self.plan.order == "max")

        return all(self.prober.attempt(self.plan, partial(drains_in_order, seed)) for seed in range(SEQUENCES))

    def works_for_the_driver(self, job: str, role: Role, evidence: Evidence) -> bool:
        """Tells whether the file's own driver gets from a function what next to none of the probes got."""
        always_raises = len(evidence.errors) == evidence.tried > 0
        never_arranges = job in ("build", "sort") and role.quality <= CHANCE
        if role.name == "__init__" or not (always_raises or never_arranges):
            return False
        testimony = self.testimonies[role.line]
        if job not in ("build", "sort"):
            return testimony.always_returns
        in_order = [is_arranged(job, given, left) for given, left in testimony.changes]
        return testimony.always_returns and (all(in_order) if in_order else always_raises)

    def acquit(self) -> None:
        plan = self.plan
        acquitted = {job for job, role in self.suspects.items() if self.is_acquitted(job, role)}
        filler = plan.loader or plan.roles.get("insert")
        # The other functions of an object were tried on what this one had put in, so their probes show nothing either.
        if not plan.is_list and filler and any(plan.roles[job].name == filler.name for job in acquitted):
            acquitted |= {job for job, role in plan.roles.items() if job != "sort" or "{keys}" not in role.call}
        plan.roles = {job: role for job, role in plan.roles.items() if job not in acquitted}
        self.assignment.spares = [(job, role) for job, role in self.assignment.spares if job not in acquitted]


def after_review(prober: Prober, signs: Signs, choices: Choices, heaps: list[Assignment]) -> list[Assignment]:
    """Takes the doubtful jobs out of each plan, and gives the heaps that still have something to test."""
    for one in heaps if prober.may_try else ():
        Review(prober, signs, choices, one).acquit()
    return [one for one in heaps if one.plan.roles.keys() - {"peek"}]
