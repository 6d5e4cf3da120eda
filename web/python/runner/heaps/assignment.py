"""Decides which function does which job, from what the probes and the names show.

A right function that is given the wrong job would be called wrong. So a job goes to a function only if a probe has
confirmed it, or if its name is plain and it fails in a way that no misunderstanding explains.
"""

import ast
import re
from dataclasses import dataclass, field, replace

from .choices import NONE, Choices
from .jobs import Attempt, best_attempt
from .plan import JOBS, Plan, Role
from .probing import Prober
from .signs import Signs, is_a_stub
from .subjects import Member, Subject
from .vocabulary import HEAP_WORD, is_named_like, order_in, says_either_way, suggests, words_of

# The lab's own names for five of the jobs, each with its number of parameters.
STANDARD = {"delete": 2, "insert": 2, "extract": 1, "build": 1, "sort": 1}
CHANGES = ("decrease", "increase")
# A function may have two jobs only if both are in one of these groups.
SHARED_JOBS = ({"decrease", "increase"}, {"extract", "delete"})


@dataclass
class Assignment:
    plan: Plan
    subject: Subject
    # The other functions that do a job as well as the one that has it.
    spares: list[tuple[str, Role]] = field(default_factory=list)
    # How well a lone function that sifts down suits the plan's order.
    sift_quality: float = 0

    @property
    def score(self) -> float:
        roles = [role for job, role in self.plan.roles.items() if job != "peek"]
        return sum(0.01 + role.is_confirmed + role.quality for role in roles) + self.sift_quality / 2

    @property
    def shortfall(self) -> float:
        return sum(1 - role.quality for role in self.plan.roles.values())


def is_standard(subject: Subject, member: Member, job: str) -> bool:
    is_free = subject.is_list and not subject.name and member.name == job
    return is_free and member.required <= STANDARD.get(job, -1) <= len(member.parameters)


def is_arithmetic_on_a_list(error: BaseException) -> bool:
    return isinstance(error, TypeError) and str(error).endswith(": 'list' and 'int'")


class Assigner:
    def __init__(self, prober: Prober, signs: Signs, choices: Choices, subject: Subject, plan: Plan) -> None:
        self.prober, self.signs, self.choices, self.subject = prober, signs, choices, subject
        has_standard = any(is_standard(subject, member, member.name) for member in subject.members)
        self.plan = replace(plan, roles=dict(plan.roles), is_standard=has_standard)
        self.members = [member for member in subject.members if self.is_for_this_order(member)]
        self.jobs_of: dict[str, set[str]] = {role.name: {job} for job, role in plan.roles.items()}

    def is_for_this_order(self, member: Member) -> bool:
        """A file may have functions for both orders, and a min-heap may have a slow `get_max`."""
        stated = {order_in(one.name) for one in self.subject.members} | {order_in(self.subject.name)}
        return self.plan.order not in stated or order_in(member.name) in (None, self.plan.order)

    def is_helper(self, name: str) -> bool:
        return any(name in self.signs.calls.get(other.name, ()) for other in self.members)

    def is_free_for(self, name: str, job: str) -> bool:
        jobs = self.jobs_of.get(name, set()) | {job}
        return len(jobs) == 1 or jobs in SHARED_JOBS

    def is_worth_trying(self, member: Member, job: str) -> bool:
        name, is_named = member.name, suggests(member.name, job)
        is_taken = any(chosen == name and other != job for other, chosen in self.choices.functions.items())
        if name.startswith("_") or not self.is_free_for(name, job) or is_taken and job not in CHANGES:
            return False
        if is_standard(self.subject, member, job):
            return True
        if job == "peek":
            return is_named and name not in self.signs.changing and order_in(name) in (None, self.plan.order)
        if job == "sort":
            return is_named and self.signs.is_about_a_heap(name)
        if job == "build":
            if any(suggests(one, "sort") for one in {name} | self.signs.reached_from([name])):
                return False
            return is_named or self.signs.is_about_a_heap(name) and not self.is_helper(name)
        if job in CHANGES:
            is_opposite = any(suggests(name, other) for other in CHANGES) and not is_named
            return is_named or not self.is_helper(name) and (not is_opposite or "prio" in name.lower())
        if job in ("replace", "pushpop"):
            other = "pushpop" if job == "replace" else "replace"
            return is_named or not self.is_helper(name) and not suggests(name, other)
        return is_named or self.signs.may_change(member)

    def is_convincing(self, attempt: Attempt, member: Member | None, job: str) -> bool:
        """Tells whether the probes show that a function sets out to do this job, even if it does it wrongly."""
        evidence = attempt.evidence
        if not evidence.right_keys:
            return False
        if member is None:
            # A constructor may only keep the list, and leave the build to another method.
            called = self.signs.calls.get("__init__", set())
            return evidence.quality > 0.5 or any(self.signs.is_about_a_heap(one) or one in self.signs.changing for one in called)
        name, is_named = member.name, suggests(member.name, job)
        if evidence.quality == 1 or is_standard(self.subject, member, job):
            return True
        if job == "peek":
            return (
                evidence.quality >= 0.5
                or re.fullmatch(r"(heap |get |find )?(peek|top|min|max)( min| max)?", words_of(name)) is not None
            )
        if job in CHANGES:
            return is_named and ("prio" not in name.lower() or says_either_way(name) or evidence.quality > 0.5)
        if job in ("build", "sort"):
            return is_named and (evidence.quality >= 0.5 or self.is_a_failing_build_or_sort(member, evidence.quality))
        if job in ("replace", "pushpop"):
            return is_named
        # A helper may only add or drop a key, and leave the repair to the function that calls it.
        callers = [other.name for other in self.members if name in self.signs.calls.get(other.name, ())]
        is_half_a_job = any(suggests(caller, job) for caller in callers) and evidence.quality < 0.5
        return not is_half_a_job and (is_named or evidence.right_keys >= 4)

    def is_a_failing_build_or_sort(self, member: Member, quality: float) -> bool:
        """Any function that leaves a list alone keeps its keys, so this needs more than a name that might fit."""
        name, parts = member.name, list(ast.walk(member.node)) if member.node else []
        prints = any(isinstance(part, ast.Name) and part.id == "print" for part in parts)
        has_a_loop = any(isinstance(part, (ast.For, ast.While)) for part in parts)
        has_a_heap_word = HEAP_WORD.search(words_of(name)) is not None
        is_stated = re.search(r"build|constr|sort|ord", name.lower()) is not None
        is_plain = is_stated or (has_a_heap_word and has_a_loop and not self.is_helper(name))
        is_about_it = self.signs.is_about_a_heap(name) or name in self.signs.changing
        return is_plain and is_about_it and (quality > 0 or not prints)

    def is_trusted(self, attempt: Attempt, member: Member, job: str) -> bool:
        """Tells whether a function that no probe has confirmed is to be taken at its name, and so judged wrong."""
        errors = attempt.evidence.errors
        if is_standard(self.subject, member, job):
            return not any(map(self.prober.wants_another_container, errors))
        if is_a_stub(member.node):
            return (
                job in ("insert", "extract")
                and all(is_a_stub(one.node) for one in self.members if suggests(one.name, job))
                and self.is_blank()
            )
        is_plain = suggests(member.name, job) and "{size}" not in attempt.role.call and not self.jobs_of.get(member.name)
        # A parameter with the name of a list is given one, so it is a slip to take that for a number.
        takes_a_list = job in ("build", "sort") and member.required == 1 and is_named_like(member.parameters[0], "list")
        are_slips = all(self.prober.is_own_mistake(one) or (takes_a_list and is_arithmetic_on_a_list(one)) for one in errors)
        if not is_plain or not are_slips or not self.prober.may_try:
            return False
        if job in ("insert", "extract"):
            return bool(errors) or not attempt.has_declined or attempt.role.result is not None
        if self.is_helper(member.name):
            return False
        if job in ("delete", "remove"):
            kind = "index" if job == "delete" else "key"
            return bool(errors or attempt.has_right_count) and any(is_named_like(one, kind) for one in member.parameters)
        if job in ("build", "sort"):
            is_stated = re.search(r"build|heap ?sort", words_of(member.name)) is not None
            return is_stated and bool(errors or attempt.has_right_count)
        return job == "peek" and member.name == "peek" and bool(errors)

    def is_blank(self) -> bool:
        """Tells whether none of the functions that would change the heap has been written yet."""
        return not any(member.name in self.signs.changing for member in self.members)

    def candidates(self, job: str) -> list[Role]:
        """Lists the functions that are confirmed to do a job, the likeliest first."""
        found = []
        members: list[Member | None] = [member for member in self.members if self.is_worth_trying(member, job)]
        for member in members + [None] * (job == "build"):
            attempt = best_attempt(self.prober, self.subject, self.plan, member, job)
            if attempt and self.is_convincing(attempt, member, job):
                found.append(attempt.role)
            elif attempt and member:
                self.unconfirmed.append((job, member, attempt))

        def likelihood(role: Role) -> tuple[bool, ...]:
            is_called = any(role.name in self.signs.reached_from([other.name]) for other in found if other.name != "__init__")
            return role.name == job, suggests(role.name, job), not is_called, role.quality >= 0.5

        return sorted(found, key=likelihood, reverse=True)

    def chosen(self, job: str) -> list[Role]:
        name = self.choices.functions[job]
        member = next((member for member in self.subject.members if member.name == name), None)
        if name == NONE or member is None and name != "__init__":
            return []
        attempt = best_attempt(self.prober, self.subject, self.plan, member, job)
        return [attempt.role] if attempt else []

    def give(self, job: str, role: Role) -> None:
        self.plan.roles[job] = role
        self.jobs_of.setdefault(role.name, set()).add(job)

    def assign(self) -> Assignment:
        self.unconfirmed: list[tuple[str, Member, Attempt]] = []
        assignment = Assignment(self.plan, self.subject)
        for job in JOBS:
            roles = self.chosen(job) if job in self.choices.functions else self.candidates(job)
            if job in self.plan.roles:
                roles = [self.plan.roles[job], *(role for role in roles if role.name != self.plan.roles[job].name)]
            if roles:
                self.give(job, roles[0])
            for role in roles[1:]:
                self.jobs_of.setdefault(role.name, set()).add(job)
                if role.quality >= 0.5 or self.is_meant_for(job, role.name):
                    assignment.spares.append((job, role))
        for job, member, attempt in self.unconfirmed:
            is_open = job not in self.plan.roles and self.is_free_for(member.name, job)
            if is_open and not attempt.evidence.right_keys and self.is_trusted(attempt, member, job):
                self.give(job, attempt.role)
        if self.subject.is_list and self.plan.roles.keys() <= {"sort", "peek"} and "build" not in self.choices.functions:
            self.add_sift(assignment)
        self.plan.is_standard &= any(
            is_standard(self.subject, member, member.name) and self.has_its_own_job(member) for member in self.members
        )
        return assignment

    def is_meant_for(self, job: str, name: str) -> bool:
        """Tells whether a second function for a job sets out to do all of it, though it mostly fails."""
        repairs = job in ("insert", "extract") and suggests(name, job) and self.signs.is_about_a_heap(name)
        return not self.is_helper(name) and (repairs or job in ("delete", "remove"))

    def has_its_own_job(self, member: Member) -> bool:
        return member.name in self.plan.roles and self.plan.roles[member.name].name == member.name

    def add_sift(self, assignment: Assignment) -> None:
        """A function that sifts down shows the order of a heapsort. If it stands alone, it is tested as part of a build."""
        sifts = [member for member in self.members if member.name in self.signs.changing]
        sifts = [member for member in sifts if self.signs.is_about_a_heap(member.name) and member.name not in self.jobs_of]
        attempts = [
            attempt for member in sifts if (attempt := best_attempt(self.prober, self.subject, self.plan, member, "sift"))
        ]
        best = max(attempts, key=lambda attempt: attempt.evidence.rank, default=None)
        if best and best.evidence.right_order:
            assignment.sift_quality = best.evidence.quality
            goes_down = re.search(r"heapify|down|sink", best.role.name.lower()) and "up" not in words_of(best.role.name).split()
            if "sort" not in self.plan.roles and (best.evidence.quality == 1 or goes_down and best.evidence.quality >= 0.3):
                self.give("build", best.role)
