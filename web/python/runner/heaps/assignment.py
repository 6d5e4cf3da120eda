"""Decides which function does which job, from what the probes and the names show."""

import re
from dataclasses import dataclass, field

from .choices import NONE, Choices
from .conviction import Conviction
from .jobs import best_attempt
from .members import Member
from .plan import JOBS, Plan, Role
from .probing import Attempt, Prober
from .roster import Roster, is_standard
from .signs import Signs
from .subjects import Subject
from .vocabulary import suggests, words_of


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


class Assigner:
    def __init__(self, prober: Prober, signs: Signs, choices: Choices, subject: Subject, plan: Plan) -> None:
        self.prober, self.signs, self.choices, self.subject = prober, signs, choices, subject
        self.roster = Roster(signs, choices, subject, plan)
        self.conviction = Conviction(prober, self.roster)
        self.plan, self.members = self.roster.plan, self.roster.members
        # The attempts that did not convince, each after its job and its function.
        self.unconfirmed: list[tuple[str, Member, Attempt]] = []

    def candidates(self, job: str) -> list[Role]:
        """Lists the functions that are confirmed to do a job, the likeliest first."""
        found = []
        members: list[Member | None] = [member for member in self.members if self.roster.is_worth_trying(member, job)]
        for member in members + [None] * (job == "build"):
            attempt = best_attempt(self.prober, self.subject, self.plan, member, job)
            if attempt and self.conviction.is_convincing(attempt, member, job):
                found.append(attempt.role)
            elif attempt and member:
                self.unconfirmed.append((job, member, attempt))
            elif attempt and self.conviction.always_trips_over_a_name(attempt):
                found.append(attempt.role)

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
        self.roster.jobs_of.setdefault(role.name, set()).add(job)

    def assign(self) -> Assignment:
        assignment = Assignment(self.plan, self.subject)
        for job in JOBS:
            roles = self.chosen(job) if job in self.choices.functions else self.candidates(job)
            if job in self.plan.roles:
                roles = [self.plan.roles[job], *(role for role in roles if role.name != self.plan.roles[job].name)]
            if roles:
                self.give(job, roles[0])
            for role in roles[1:]:
                self.roster.jobs_of.setdefault(role.name, set()).add(job)
                if role.quality >= 0.5 or self.is_meant_for(job, role.name):
                    assignment.spares.append((job, role))
        for job, member, attempt in self.unconfirmed:
            is_open = job not in self.plan.roles and self.roster.is_free_for(member.name, job)
            if is_open and not attempt.evidence.right_keys and self.conviction.is_trusted(attempt, member, job):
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
        return not self.roster.is_helper(name) and (repairs or job in ("delete", "remove"))

    def has_its_own_job(self, member: Member) -> bool:
        return member.name in self.plan.roles and self.plan.roles[member.name].name == member.name

    def add_sift(self, assignment: Assignment) -> None:
        """A function that sifts down shows the order of a heapsort. If it stands alone, it is tested as part of a build."""
        sifts = [member for member in self.members if member.name in self.signs.changing]
        sifts = [member for member in sifts if self.signs.is_about_a_heap(member.name) and member.name not in self.roster.jobs_of]
        attempts = [
            attempt for member in sifts if (attempt := best_attempt(self.prober, self.subject, self.plan, member, "sift"))
        ]
        best = max(attempts, key=lambda attempt: attempt.evidence.rank, default=None)
        if best and best.evidence.right_order:
            assignment.sift_quality = best.evidence.quality
            goes_down = re.search(r"heapify|down|sink", best.role.name.lower()) and "up" not in words_of(best.role.name).split()
            if "sort" not in self.plan.roles and (best.evidence.quality == 1 or goes_down and best.evidence.quality >= 0.3):
                self.give("build", best.role)
