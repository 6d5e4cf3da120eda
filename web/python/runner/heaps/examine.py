"""Finds the heaps in the user's code, and makes a plan for each."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from ..scopes import names_mentioned
from .assignment import Assigner, Assignment
from .choices import NONE, Choices
from .jobs import best_attempt
from .plan import Order, Role
from .probing import Evidence, Prober, calls_of
from .restrictions import capacities, needs_distinct_keys
from .results_only import gives_right_results, plan_by_results, without_a_list
from .signs import Signs
from .storage import ORDERS, Storage, blank_plan, storage_by_build, storage_by_insert, storage_by_sight
from .subjects import Member, Subject, class_subjects, function_subjects, functions_in, own_classes, static_subject, with_flags
from .vocabulary import HEAP_WORD, order_in, suggests, words_of


class Examiner:
    def __init__(self, prober: Prober, choices: Choices) -> None:
        self.prober, self.choices = prober, choices
        self.source, self.names = prober.source, prober.code.names
        self.signs = Signs(self.source)

    def heaps(self) -> list[Assignment]:
        """Lists the heaps, with the one that the user has chosen first, and otherwise the one that does most."""
        found: list[Assignment] = []
        classes = own_classes(self.names)
        for kind in classes:
            of_class = self.best_of(self.class_variants(kind)) or self.best_of(iter([static_subject(self.source, kind)]))
            # A base class may leave the comparison to its subclasses.
            is_a_base = any(other is not kind and issubclass(other, kind) for other in classes)
            found += [one for one in of_class if not is_a_base or one.shortfall == 0]
        done = {role.name for one in found for role in one.plan.roles.values() if "{h}." not in role.call}
        used = self.signs.reached_from(role.name for one in found for role in one.plan.roles.values())
        for one in self.best_of(function_subjects(self.prober.code)):
            if one.plan.is_standard or not {role.name for role in one.plan.roles.values()} <= done | used:
                found.append(one)
        if any(role.is_confirmed for one in found for role in one.plan.roles.values()):
            found = [one for one in found if one.plan.is_standard or self.is_chosen(one) or one.score >= 1]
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
            for one in self.assignments(subject):
                known = best.get(one.plan.order)
                is_tie = known is not None and one.score == known.score and one.plan.is_standard
                if self.is_a_heap(one) and (known is None or one.score > known.score + 0.2 or is_tie):
                    best[one.plan.order] = one
        if len(best) < 2:
            return list(best.values())
        first, second = sorted(best.values(), key=lambda one: (-one.score, one.plan.order != self.likely_order(one)))
        names = [{role.name for role in one.plan.roles.values() if role.is_confirmed} for one in (first, second)]
        has_own_functions = any(order_in(name) == second.plan.order for name in names[1] - names[0])
        insert = second.plan.roles.get("insert")
        works = second.shortfall <= first.shortfall + 0.5 or (insert is not None and insert.quality == 1)
        is_made_otherwise = bool(first.subject.name) and first.plan.make != second.plan.make
        has_own_flag = works and (is_made_otherwise or first.subject.flag != second.subject.flag)
        if not has_own_functions and not has_own_flag:
            return [first]
        return list(best.values()) if has_own_flag else [first, second]

    def likely_order(self, assignment: Assignment) -> Order:
        """Guesses the order where the probes leave it open: from the names, or else from the way that a sort goes."""
        plan = assignment.plan
        named = self.named_order(assignment.subject)
        if named or "sort" not in plan.roles:
            return named or "min"
        sort = plan.roles["sort"]
        in_variables = {order_in(node.id) for node in self.source.nodes if isinstance(node, ast.Name)} - {None}
        if sort.quality < 0.5 and len(in_variables) == 1:
            return in_variables.pop() or "min"
        text = "".join(ast.unparse(node) for name, node in self.signs.functions if name == sort.name)
        takes_keys_out = any(sign in text for sign in (".append(", "pop", "extract", "yield"))
        return "max" if takes_keys_out == sort.sorts_descending else "min"

    def named_order(self, subject: Subject) -> Order | None:
        stated = {order_in(member.name) for member in subject.members} - {None}
        return order_in(subject.name) or (stated.pop() if len(stated) == 1 else None)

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

    def inserters(self, subject: Subject) -> list[Member]:
        chosen = self.choices.functions.get("insert")
        if chosen:
            return [member for member in subject.members if member.name == chosen]
        members = [member for member in subject.members if not member.name.startswith("_")]
        members = [member for member in members if suggests(member.name, "insert") or self.signs.may_change(member)]
        # A function that another insert calls may only be its first half.
        called = self.signs.reached_from(member.name for member in members if suggests(member.name, "insert"))
        return sorted(members, key=lambda member: (member.name != "insert", member.name in called))

    def assignments(self, subject: Subject) -> list[Assignment]:
        if not subject.members:
            return []
        return self.of_a_list(subject) if subject.is_list else self.of_an_object(subject)

    def assigned(self, subject: Subject, storage: Storage, order: Order) -> Assignment:
        plan = replace(storage.plan, order=order)
        if insert := plan.roles.get("insert"):
            evidence = storage.evidence[order]
            plan.roles = {"insert": replace(insert, quality=evidence.quality, is_confirmed=evidence.right_keys > 0)}
        plan.capacities = capacities(self.prober, plan)
        return Assigner(self.prober, self.signs, self.choices, subject, plan).assign()

    def of_a_list(self, subject: Subject) -> list[Assignment]:
        """Tries functions on a list under both orders, and with the root at index 0 and at index 1."""
        by_base: list[list[Assignment]] = []
        for base in (0, 1):
            storage = storage_by_insert(self.prober, subject, self.inserters(subject), base)
            if storage is None or not storage.rank[1] or storage.plan.layout.base != base or storage.plan.layout.place != "{h}":
                storage = Storage(blank_plan(subject, base), {order: Evidence() for order in ORDERS}, [])
            by_base.append([self.assigned(subject, storage, order) for order in ORDERS])
            best = max(by_base[base], key=lambda one: one.score)
            if best.shortfall == 0 and best.plan.roles.keys() - {"peek"}:
                break
        from_zero, from_one = (max(found, key=lambda one: one.score) for found in (by_base[0], by_base[-1]))
        # Code with a wrong index often half fits the other base, so that needs strong evidence.
        is_hinted = "[None" in self.source.text or not self.signs.counts_from_zero()
        is_from_one = from_one.score > from_zero.score and (is_hinted or 3 * from_one.shortfall < from_zero.shortfall)
        return by_base[-1] if is_from_one else by_base[0]

    def of_an_object(self, subject: Subject) -> list[Assignment]:
        if self.prober.may_try and not self.prober.new_heap(blank_plan(subject)):
            storage = storage_by_build(self.prober, subject) if subject.make_from_keys else None
        else:
            storage = storage_by_insert(self.prober, subject, self.inserters(subject))
            if storage is None or not storage.rank[1]:
                by_results = plan_by_results(self.prober, subject, self.signs.changing)
                if by_results and (storage is None or gives_right_results(self.prober, by_results)):
                    return [Assignment(by_results, subject)]
                storage = self.with_failing_insert(subject, storage) or storage_by_build(self.prober, subject)
        if storage is None:
            return []
        named = self.named_order(subject)
        order = max(ORDERS, key=lambda order: (storage.evidence[order].rank, order == named))
        assignment = self.assigned(subject, self.with_size(subject, storage, order), order)
        if assignment.plan.roles.keys() == {"sort"}:
            assignment.plan.order = self.likely_order(assignment)
            return [assignment]
        if assignment.shortfall == 0:
            return [assignment]
        by_results = without_a_list(assignment.plan)
        if {"insert", "extract"} <= by_results.roles.keys():
            for other in (order, *ORDERS) if assignment.plan.roles["insert"].quality < 1 else (order,):
                is_no_heap = min(assignment.plan.roles[job].quality for job in ("insert", "extract")) < 1
                if is_no_heap and gives_right_results(self.prober, replace(by_results, order=other)):
                    return [Assignment(replace(by_results, order=other), subject)]
        # A wrong insert may hide the order, which the other functions then show.
        other = "max" if order == "min" else "min"
        opposite = self.assigned(subject, self.with_size(subject, storage, other), other)
        return [max(assignment, opposite, key=lambda one: (one.plan.order == named, one.score))]

    def with_failing_insert(self, subject: Subject, storage: Storage | None) -> Storage | None:
        """Takes an insert that never works for what its name says, if it fails by a slip of its own."""
        if storage is None:
            storage = storage_by_sight(self.prober, subject)
            heap = ["{h}"] if subject.takes_heap else []
            members = [one for one in self.inserters(subject) if suggests(one.name, "insert")]
            roles = [Role(one.name, call, one.line) for one in members for call in calls_of(one, [*heap, "{element}"])]
            if storage is None or not roles or "{size}" in roles[0].call:
                return None
            storage.plan.roles["insert"] = roles[0]
            self.prober.attempt(storage.plan, lambda heap: heap.restart([300, 400, 500], 3), storage.evidence["min"])
            if not storage.evidence["min"].errors and roles[0].name in self.signs.changing:
                return None
        return storage if all(map(self.prober.is_own_mistake, storage.evidence["min"].errors)) else None

    def with_size(self, subject: Subject, storage: Storage, order: Order) -> Storage:
        """Finds the field that holds the size. It went up with each insert, and has to go down with an extract."""
        members = [member for member in subject.members if member.name in self.signs.changing or suggests(member.name, "extract")]
        for size in storage.counters:
            plan = replace(storage.plan, order=order, layout=replace(storage.plan.layout, size=size, is_padded=False))
            for job in ("extract", "delete", "remove"):
                attempts = (best_attempt(self.prober, subject, plan, member, job) for member in members)
                if any(attempt and attempt.evidence.right_keys for attempt in attempts):
                    return replace(storage, plan=plan)
        return storage
