"""Keeps track of which functions have which jobs, and tells from their names and their text which jobs are worth a try."""

from dataclasses import replace

from .choices import Choices
from .members import Member
from .plan import Plan
from .signs import Signs
from .subjects import Subject
from .vocabulary import order_in, suggests

# The lab's own names for five of the jobs, each with its number of parameters.
STANDARD = {"delete": 2, "insert": 2, "extract": 1, "build": 1, "sort": 1}
CHANGES = ("decrease", "increase")
# A function may have two jobs only if both are in one of these groups.
SHARED_JOBS = ({"decrease", "increase"}, {"extract", "delete"})


def is_standard(subject: Subject, member: Member, job: str) -> bool:
    is_free = subject.is_list and not subject.name and member.name == job
    return is_free and member.required <= STANDARD.get(job, -1) <= len(member.parameters)


class Roster:
    def __init__(self, signs: Signs, choices: Choices, subject: Subject, plan: Plan) -> None:
        self.signs, self.choices, self.subject = signs, choices, subject
        has_standard = any(is_standard(subject, member, member.name) for member in subject.members)
        self.plan = replace(plan, roles=dict(plan.roles), is_standard=has_standard)
        self.stated_orders = {order_in(subject.name), *(order_in(one.name) for one in subject.members)} - {None}
        self.members = [member for member in subject.members if self.is_for_this_order(member)]
        self.jobs_of: dict[str, set[str]] = {role.name: {job} for job, role in plan.roles.items()}

    def is_for_this_order(self, member: Member) -> bool:
        """A file may have functions for both orders, and a min-heap may have a slow `get_max`."""
        name = member.name
        if self.plan.order not in self.stated_orders:
            return True
        has_both_kinds = self.subject.is_list and len(self.stated_orders) == 2
        goes_by_its_helpers = has_both_kinds and not is_standard(self.subject, member, name) and not suggests(name, "sort")
        return (self.signs.order_of(name) if goes_by_its_helpers else order_in(name)) in (None, self.plan.order)

    def may_be_for_the_other_order(self, name: str, job: str) -> bool:
        """Beside functions for both orders, a plain `increase_key` is the max-heap's, and `decrease_key` the min-heap's."""
        moves_down = (job == "increase") == (self.plan.order == "min")
        return len(self.stated_orders) == 2 and moves_down and self.signs.order_of(name) != self.plan.order

    def callers_of(self, name: str) -> list[str]:
        return [other.name for other in self.members if name in self.signs.calls.get(other.name, ())]

    def is_helper(self, name: str) -> bool:
        return bool(self.callers_of(name))

    def is_free_for(self, name: str, job: str) -> bool:
        jobs = self.jobs_of.get(name, set()) | {job}
        return len(jobs) == 1 or jobs in SHARED_JOBS

    def is_worth_trying(self, member: Member, job: str) -> bool:
        name, is_named = member.name, suggests(member.name, job)
        is_taken = job not in CHANGES and any(chosen == name and other != job for other, chosen in self.choices.functions.items())
        if name.startswith("_") or not self.is_free_for(name, job) or is_taken:
            return False
        # Only a sort is run to its end. A bare call of any other generator would do nothing.
        if member.is_a_generator() and job != "sort":
            return False
        if is_standard(self.subject, member, job):
            return True
        match job:
            case "peek":
                return is_named and name not in self.signs.changing and order_in(name) in (None, self.plan.order)
            case "sort":
                return is_named and self.signs.is_about_a_heap(name)
            case "build":
                return self.may_build(member)
            case "decrease" | "increase":
                return is_named or self.may_change_a_key(name)
            case "replace" | "pushpop":
                other = "pushpop" if job == "replace" else "replace"
                return is_named or not (self.is_helper(name) or suggests(name, other))
        is_for_a_whole_list = suggests(name, "sort") or suggests(name, "build")
        return is_named or (self.signs.may_change(member) and not is_for_a_whole_list)

    def may_build(self, member: Member) -> bool:
        name = member.name
        if any(suggests(one, "sort") for one in {name} | self.signs.reached_from([name])):
            return False
        has_an_effect = name in self.signs.changing or bool(member.parameters)
        return suggests(name, "build") or (has_an_effect and self.signs.is_about_a_heap(name) and not self.is_helper(name))

    def may_change_a_key(self, name: str) -> bool:
        """Tells whether a function may change a key in a direction that its name does not state."""
        # An `insert(a, n, key)` puts its key at index n, and so looks like a change of the key there.
        is_an_insert = self.subject.is_list and suggests(name, "insert")
        # A higher priority may be a lower number, so such a name does not settle the direction.
        is_opposite = any(suggests(name, job) for job in CHANGES) and "prio" not in name.lower()
        return not (self.is_helper(name) or is_an_insert or is_opposite)
