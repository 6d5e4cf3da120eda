"""Finds the heaps in the user's code, and makes a plan for each."""

from collections.abc import Iterator
from dataclasses import replace

from ..scopes import names_mentioned
from .acquittal import after_review
from .assignment import Assignment
from .choices import NONE, Choices
from .members import functions_in, own_classes
from .plan import Order
from .probing import Prober
from .reading import Reader
from .restrictions import needs_distinct_keys
from .signs import Signs
from .subjects import Subject, class_subjects, function_subjects, static_subject, with_flags
from .vocabulary import HEAP_WORD, order_in, suggests, words_of


class Examiner:
    def __init__(self, prober: Prober, choices: Choices) -> None:
        self.prober, self.choices = prober, choices
        self.source, self.names = prober.source, prober.code.names
        self.signs = Signs(self.source)
        self.reader = Reader(prober, self.signs, choices)

    def heaps(self) -> list[Assignment]:
        """Lists the heaps, with the one that the user has chosen first, and otherwise the one that does most."""
        found: list[Assignment] = []
        classes = own_classes(self.names)
        for kind in classes:
            of_class = self.best_of(self.class_variants(kind)) or self.best_of(iter([static_subject(self.source, kind)]))
            # A base class may leave the comparison to its subclasses.
            is_a_base = any(other is not kind and kind in other.__mro__ for other in classes)
            found += [one for one in of_class if not is_a_base or one.shortfall == 0]
        done = {role.name for one in found for role in one.plan.roles.values() if "{h}." not in role.call}
        used = self.signs.reached_from(role.name for one in found for role in one.plan.roles.values())
        for one in self.best_of(function_subjects(self.prober.code)):
            if one.plan.is_standard or not {role.name for role in one.plan.roles.values()} <= done | used:
                found.append(one)
        if any(role.is_confirmed and job != "peek" for one in found for job, role in one.plan.roles.items()):
            found = [one for one in found if one.plan.is_standard or self.is_chosen(one) or one.score >= 1]
        found = after_review(self.prober, self.signs, self.choices, found)
        for one in found:
            one.plan.needs_distinct_keys = needs_distinct_keys(self.prober, one.plan)
        return sorted(found, key=lambda one: (not self.is_chosen(one), not one.plan.is_standard, -len(one.plan.roles)))

    def is_chosen(self, assignment: Assignment) -> bool:
        return self.choices.heap == (assignment.plan.name or NONE)

    def class_variants(self, kind: type) -> Iterator[Subject]:
        """A function that sorts or builds by means of the class counts as one of its own."""
        users = [
            member
            for member in functions_in(self.source, self.names)
            if member.node and kind.__name__ in names_mentioned(member.node) and suggests(member.name, "sort")
        ]
        for subject in class_subjects(self.source, self.names, kind):
            yield replace(subject, members=subject.members + users)

    def best_of(self, variants: Iterator[Subject]) -> list[Assignment]:
        """Takes the best way to read one class, or the functions. Code that has both orders gives a heap of each."""
        best: dict[Order, Assignment] = {}
        for subject in with_flags(self.source, variants):
            for one in self.reader.assignments(subject):
                known = best.get(one.plan.order)
                is_tie = known is not None and one.score == known.score and one.plan.is_standard
                if self.is_a_heap(one) and (known is None or one.score > known.score + 0.2 or is_tie):
                    best[one.plan.order] = one
        if len(best) < 2:
            return list(best.values())
        first, second = sorted(best.values(), key=lambda one: (-one.score, one.plan.order != self.reader.likely_order(one)))
        names = [{role.name for role in one.plan.roles.values() if role.is_confirmed} for one in (first, second)]
        has_own_functions = any(order_in(name) == second.plan.order for name in names[1] - names[0])
        insert = second.plan.roles.get("insert")
        works = second.shortfall <= first.shortfall + 0.5 or (insert is not None and insert.quality == 1)
        is_made_otherwise = bool(first.subject.name) and first.plan.make != second.plan.make
        has_own_flag = works and (is_made_otherwise or first.subject.flag != second.subject.flag)
        if not has_own_functions and not has_own_flag:
            return [first]
        return list(best.values()) if has_own_flag else [first, second]

    def is_a_heap(self, assignment: Assignment) -> bool:
        """A stack also has a push and a pop. So something has to show that this is meant as a heap."""
        plan = assignment.plan
        roles = [role for job, role in plan.roles.items() if job != "peek"]
        if not roles or plan.is_standard or self.is_chosen(assignment):
            return bool(roles)
        names = [plan.name, plan.layout.place, *(role.name for role in roles if role.is_confirmed)]
        is_named = HEAP_WORD.search(words_of(" ".join(names))) is not None
        keeps_order = "insert" in plan.roles and plan.roles["insert"].quality == 1 and bool(plan.layout.place)
        own = self.source.definitions.get(plan.name)
        has_formulas = own is None or any(member.name in self.signs.tree_walkers for member in assignment.subject.members)
        return is_named or keeps_order or has_formulas and any(self.signs.is_about_a_heap(role.name) for role in roles)
