"""Reads one subject as a heap: finds its list, its base and its order, and has its functions given their jobs."""

import ast
from dataclasses import replace

from .assignment import Assigner, Assignment
from .choices import Choices
from .filling import filled_by_hand
from .jobs import best_attempt
from .members import Member
from .other_trees import plan_for_another_structure
from .plan import Order, Role
from .probing import Evidence, Prober, calls_of
from .restrictions import capacities
from .results_only import gives_right_results, plan_by_results
from .roster import CHANGES
from .signs import Signs
from .storage import ORDERS, Storage, blank_plan, storage_by_build, storage_by_insert, storage_by_sight
from .subjects import Subject
from .vocabulary import HEAP_WORD, order_in, suggests, words_of


def compares_with_none(error: BaseException) -> bool:
    return isinstance(error, TypeError) and "not supported between" in str(error) and "'NoneType'" in str(error)


class Reader:
    def __init__(self, prober: Prober, signs: Signs, choices: Choices) -> None:
        self.prober, self.signs, self.choices, self.source = prober, signs, choices, prober.source

    def likely_order(self, assignment: Assignment) -> Order:
        """Guesses the order where the probes leave it open: from the names, or else from the way that a sort goes."""
        plan = assignment.plan
        # A function that has no part in the heap, such as `find_kth_largest`, says nothing about its order.
        names = {role.name for role in plan.roles.values()}
        names |= self.signs.reached_from(names)
        members = [one for one in assignment.subject.members if one.name in names or HEAP_WORD.search(words_of(one.name))]
        named = self.named_order(replace(assignment.subject, members=members))
        if named or "sort" not in plan.roles:
            return named or "min"
        sort = plan.roles["sort"]
        if sort.quality < 0.5 and (in_variables := self.signs.order_in_variables()):
            return in_variables
        text = "".join(ast.unparse(node) for name, node in self.signs.functions if name == sort.name)
        takes_keys_out = any(sign in text for sign in (".append(", "pop", "extract", "yield"))
        return "max" if takes_keys_out == sort.sorts_descending else "min"

    def named_order(self, subject: Subject) -> Order | None:
        stated = {order_in(member.name) for member in subject.members} - {None}
        return order_in(subject.name) or (stated.pop() if len(stated) == 1 else None)

    def inserters(self, subject: Subject) -> list[Member]:
        chosen = self.choices.functions.get("insert")
        if chosen:
            return [member for member in subject.members if member.name == chosen]
        members = [member for member in subject.members if not member.name.startswith("_") and not member.is_a_generator()]
        members = [member for member in members if suggests(member.name, "insert") or self.signs.may_change(member)]
        if any(suggests(member.name, "insert") for member in members):
            # A change of key can put a key into an unused place, and must not stand in for an insert that fails.
            members = [
                one for one in members if suggests(one.name, "insert") or not any(suggests(one.name, job) for job in CHANGES)
            ]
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
            storages = self.list_storages(subject, base)
            by_base.append([self.assigned(subject, storages[order], order) for order in ORDERS])
            best = max(by_base[base], key=lambda one: one.score)
            if best.shortfall == 0 and best.plan.roles.keys() - {"peek"}:
                break
        from_zero, from_one = (max(found, key=lambda one: one.score) for found in (by_base[0], by_base[-1]))
        # Code with a wrong index often half fits the other base, so that needs strong evidence.
        is_hinted = "[None" in self.source.text or not self.signs.counts_from_zero()
        does_better = bool(from_one.plan.roles) and from_one.score > from_zero.score
        is_from_one = does_better and (is_hinted or 3 * from_one.shortfall < from_zero.shortfall)
        if self.signs.counts_from_one() and from_zero.plan.roles.keys() == from_one.plan.roles.keys() == {"sort"}:
            is_from_one = not from_one.plan.is_standard
        found = by_base[-1] if is_from_one else by_base[0]
        return [one if one.plan.is_standard else self.as_another_structure(one) or one for one in found]

    def list_storages(self, subject: Subject, base: int) -> dict[Order, Storage]:
        """Finds the insert for each order. It is the same one for both, unless the code has one for each."""

        def storage_of(members: list[Member]) -> Storage:
            storage = storage_by_insert(self.prober, subject, members, base)
            if storage and storage.rank[1] and (storage.plan.layout.base, storage.plan.layout.place) == (base, "{h}"):
                return storage
            return Storage(blank_plan(subject, base), {order: Evidence() for order in ORDERS}, [])

        members = self.inserters(subject)
        if "insert" in self.choices.functions or not {order_in(one.name) for one in subject.members} >= set(ORDERS):
            return dict.fromkeys(ORDERS, storage_of(members))
        return {order: storage_of([one for one in members if self.signs.order_of(one.name) in (None, order)]) for order in ORDERS}

    def as_another_structure(self, assignment: Assignment) -> Assignment | None:
        """Gives what is left to test if the list is not meant as a binary heap. Returns None if it is."""
        plan = plan_for_another_structure(self.prober, self.signs, assignment.plan)
        return Assignment(plan, assignment.subject) if plan else None

    def of_an_object(self, subject: Subject) -> list[Assignment]:
        if self.prober.may_try and not self.prober.new_heap(blank_plan(subject)):
            # If a guess at an empty heap such as `Heap([None])` fails, that is no fault of the code's.
            is_plain = bool(subject.make_from_keys) and "[None]" not in subject.make
            storage = storage_by_build(self.prober, subject) if is_plain else None
        else:
            storage = storage_by_insert(self.prober, subject, self.inserters(subject))
            if storage is None or not storage.rank[1]:
                by_results = plan_by_results(self.prober, subject, self.signs.changing)
                if by_results and (storage is None or gives_right_results(self.prober, by_results)):
                    return [Assignment(by_results, subject)]
                storage = self.with_failing_insert(subject, storage) or storage_by_build(self.prober, subject)
        if "insert" not in self.choices.functions and (filled := filled_by_hand(self.prober, self.signs, subject, storage)):
            subject, storage = filled
        if storage is None:
            return []
        named = self.named_order(subject)
        likely = named or self.signs.order_in_variables()
        order = max(ORDERS, key=lambda order: (storage.evidence[order].rank, order == likely))
        assignment = self.assigned(subject, self.with_size(subject, storage, order), order)
        if assignment.plan.roles.keys() == {"sort"}:
            assignment.plan.order = self.likely_order(assignment)
            return [assignment]
        if other_structure := self.as_another_structure(assignment):
            return [other_structure]
        if assignment.shortfall == 0:
            return [assignment]
        # A wrong insert may hide the order, which the other functions then show.
        other: Order = "max" if order == "min" else "min"
        opposite = self.assigned(subject, self.with_size(subject, storage, other), other)
        return [max(assignment, opposite, key=lambda one: (one.plan.order == named, one.score))]

    def with_failing_insert(self, subject: Subject, storage: Storage | None) -> Storage | None:
        """Takes an insert that never works for what its name says, if it fails by a slip of its own."""
        # A size of 0 is only a guess, and may have left the heap no room.
        if "{size}" in subject.make:
            return None
        holds_keys = storage is not None and "[None]" not in subject.make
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
        errors = storage.evidence["min"].errors
        member = next(one for one in subject.members if one.name == storage.plan.roles["insert"].name)
        if self.signs.is_no_plain_insert(member, bool(errors)):
            return None
        # An insert that takes nothing but the key, and has stored it, can have met a None only in its own list.
        may_meet_padding = holds_keys and len(member.parameters) == 1
        are_slips = all(self.prober.is_own_mistake(one) or (may_meet_padding and compares_with_none(one)) for one in errors)
        return storage if are_slips else None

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
