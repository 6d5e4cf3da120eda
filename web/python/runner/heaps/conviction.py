"""Decides whether a function that fails its probes sets out to do the job, and so is to be judged wrong.

A right function that is given the wrong job would be called wrong. So a job goes to a function only if a probe has
confirmed it, or if its name is plain and it fails in a way that no misunderstanding explains.
"""

import ast
import re

from ..scopes import names_mentioned
from .elements import STAND_IN
from .members import Member
from .probing import Attempt, Prober
from .roster import CHANGES, Roster, is_standard
from .signs import is_a_stub
from .storage import returns_something
from .vocabulary import HEAP_WORD, is_named_like, is_plainly_a_peek, says_either_way, suggests, words_of

# A function with such a name is a peek or, if it changes the heap, an extract.
GETS_THE_TOP = re.compile(r"(get|retrieve) (min|max)(imum)?")


def only_prints(member: Member) -> bool:
    """Tells whether a function shows its keys one by one, and neither returns them nor puts them anywhere."""
    loops = [part for part in member.parts() if isinstance(part, (ast.For, ast.While))]
    swaps = any(isinstance(part, ast.Subscript) and isinstance(part.ctx, ast.Store) for part in member.parts())
    return any("print" in names_mentioned(loop) for loop in loops) and not swaps and not returns_something(member)


def is_arithmetic_on_a_list(error: BaseException) -> bool:
    return isinstance(error, TypeError) and str(error).endswith(": 'list' and 'int'")


class Conviction:
    def __init__(self, prober: Prober, roster: Roster) -> None:
        self.prober, self.roster, self.signs = prober, roster, roster.signs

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
        if job == "build" and self.is_built_already(attempt, name):
            return False
        if evidence.quality == 1 or is_standard(self.roster.subject, member, job):
            return True
        if self.is_in_doubt(member, job):
            return False
        if job == "peek":
            return evidence.quality >= 0.5 or is_plainly_a_peek(name)
        if job in CHANGES:
            return is_named and ("prio" not in name.lower() or says_either_way(name) or evidence.quality > 0.5)
        if job in ("build", "sort"):
            return is_named and (evidence.quality >= 0.5 or self.is_a_failing_build_or_sort(member, evidence.quality))
        if job in ("replace", "pushpop"):
            return is_named
        # A helper may only add or drop a key, and leave the repair to the function that calls it.
        is_half_a_job = any(suggests(caller, job) for caller in self.roster.callers_of(name)) and evidence.quality < 0.5
        return not is_half_a_job and (is_named or evidence.right_keys >= 4)

    def is_built_already(self, attempt: Attempt, name: str) -> bool:
        """Tells whether a method is only tried on keys that the constructor has arranged without it, which shows nothing."""
        with_keys, reached = self.roster.subject.make_from_keys, self.signs.reached_from(["__init__"])
        follows_the_constructor = bool(with_keys) and with_keys in attempt.role.call
        return follows_the_constructor and name not in reached and self.signs.constructor_arranges()

    def is_in_doubt(self, member: Member, job: str) -> bool:
        """Tells whether a function may fail the probes for a reason that is no fault of its own."""
        if job == "sort" and only_prints(member):
            return True
        if job in CHANGES and self.roster.may_be_for_the_other_order(member.name, job):
            return True
        # A stand-in for an element may lack something that the other functions rely on.
        return STAND_IN in self.roster.plan.element and job not in ("insert", "extract", "peek")

    def is_a_failing_build_or_sort(self, member: Member, quality: float) -> bool:
        """Any function that leaves a list alone keeps its keys, so this needs more than a name that might fit."""
        name = member.name
        prints = any(isinstance(part, ast.Name) and part.id == "print" for part in member.parts())
        has_a_loop = any(isinstance(part, (ast.For, ast.While)) for part in member.parts())
        has_a_heap_word = HEAP_WORD.search(words_of(name)) is not None
        is_stated = re.search(r"build|constr|sort|ord", name.lower()) is not None
        is_plain = is_stated or (has_a_heap_word and has_a_loop and not self.roster.is_helper(name))
        is_about_it = self.signs.is_about_a_heap(name) or name in self.signs.changing
        return is_plain and is_about_it and (quality > 0 or not prints)

    def is_trusted(self, attempt: Attempt, member: Member, job: str) -> bool:
        """Tells whether a function that no probe has confirmed is to be taken at its name, and so judged wrong."""
        if is_standard(self.roster.subject, member, job):
            return not any(map(self.prober.wants_another_container, attempt.evidence.errors))
        if is_a_stub(member.node):
            has_a_standard_job = is_standard(self.roster.subject, member, member.name)
            return job in ("insert", "extract") and not has_a_standard_job and self.is_unwritten(job)
        if not self.prober.may_try or self.is_in_doubt(member, job) or not self.fails_by_slips(attempt, member, job):
            return False
        if self.works_the_other_way(attempt, job):
            return bool(attempt.evidence.errors)
        if self.roster.jobs_of.get(member.name):
            return False
        # What is taken for the size may be something else, unless no argument could have helped.
        if "{size}" in attempt.role.call and not self.always_trips_over_a_name(attempt):
            return False
        if job == "extract" and member.name in self.signs.changing and GETS_THE_TOP.fullmatch(words_of(member.name)):
            return bool(attempt.evidence.errors) or attempt.has_right_count
        return suggests(member.name, job) and self.plainly_fails(attempt, member, job)

    def fails_by_slips(self, attempt: Attempt, member: Member, job: str) -> bool:
        """Tells whether each exception that a function has raised is its own mistake."""
        # A parameter with the name of a list is given one, so it is a slip to take that for a number.
        takes_a_list = job in ("build", "sort") and member.required == 1 and is_named_like(member.parameters[0], "list")
        errors = attempt.evidence.errors
        return all(self.prober.is_own_mistake(one) or (takes_a_list and is_arithmetic_on_a_list(one)) for one in errors)

    def works_the_other_way(self, attempt: Attempt, job: str) -> bool:
        """Tells whether the very same call is known to change a key in the other direction."""
        tried, roles = attempt.role, self.roster.plan.roles
        known = [roles[other] for other in CHANGES if job in CHANGES and other in roles and roles[other].is_confirmed]
        return any((one.call, one.target, one.index_shift) == (tried.call, tried.target, tried.index_shift) for one in known)

    def plainly_fails(self, attempt: Attempt, member: Member, job: str) -> bool:
        """Tells whether a function with the name of a job fails at that job, and is not doing some other one."""
        name, raises = member.name, bool(attempt.evidence.errors)
        if job == "insert" and self.signs.is_no_plain_insert(member, raises):
            return False
        if job in ("insert", "extract"):
            return raises or not attempt.has_declined or attempt.role.result is not None
        if job in CHANGES:
            return self.always_trips_over_a_name(attempt)
        if self.roster.is_helper(name):
            return False
        has_tried = raises or attempt.has_right_count
        if job in ("delete", "remove"):
            kind = "index" if job == "delete" else "key"
            return has_tried and any(is_named_like(one, kind) for one in member.parameters)
        if job in ("build", "sort"):
            return has_tried and re.search(r"build|construct|heap ?sort", words_of(name)) is not None
        return job == "peek" and is_plainly_a_peek(name) and raises

    def always_trips_over_a_name(self, attempt: Attempt) -> bool:
        """Tells whether a function never gets through, because of a slip in its text."""
        errors = attempt.evidence.errors
        return len(errors) == attempt.evidence.tried and all(map(self.prober.is_a_misspelling, errors))

    def is_unwritten(self, job: str) -> bool:
        """Tells whether every function for a job is a stub, and nothing that would change the heap has been written yet."""
        members = self.roster.members
        are_stubs = all(is_a_stub(one.node) for one in members if suggests(one.name, job))
        return are_stubs and not any(one.name in self.signs.changing for one in members)
