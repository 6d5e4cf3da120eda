//! Explains an access that meets a borrow: what the access needs, what holds the borrow, and why that has not ended.

use super::Explanation;
use super::explainer::Explainer;
use crate::constraints::ConstraintCategory;
use crate::errors::later_use::{BorrowExplanation, reason};
use crate::errors::naming;
use crate::ids::PointId;
use crate::loans::Loan;
use crate::loans::access::AccessKind;
use crate::lower::graph::{BorrowKind, CfgNode, CfgStatement, MemoryPlace, Projection, Rvalue};
use crate::parse::ITERATOR;
use crate::types::ty::{LifetimeRef, Ty, TyHead};
use crate::value_flow::{Destination, NamedCall};
use faultline_base::{Sentence, sentence};

struct Conflict<'a> {
    explainer: &'a Explainer<'a>,
    point: PointId,
    place: &'a MemoryPlace,
    action: AccessKind,
    /// What the access is made for.
    purpose: Destination<'a>,
    loan: &'a Loan,
    /// What the borrow was made for.
    borrowed_for: Destination<'a>,
    borrowed: Sentence,
    later: BorrowExplanation,
    /// The variable that still needs the borrow, if it has a name.
    holder: Option<Sentence>,
}

pub fn explain(
    explainer: &Explainer,
    point: PointId,
    place: &MemoryPlace,
    action: AccessKind,
    loan: &Loan,
) -> Explanation {
    let analysis = explainer.analysis;
    let later = reason(analysis, loan, point);
    let holder = match later {
        BorrowExplanation::Used { local, .. } | BorrowExplanation::Dropped { local, .. } => explainer.variable(local),
        _ => None,
    };
    let made_at = if let AccessKind::Activate(own) = action { analysis.loans[own].point } else { point };
    let is_a_write = matches!(action, AccessKind::Write | AccessKind::Replace);
    let conflict = Conflict {
        explainer,
        point,
        place,
        action,
        purpose: if is_a_write { Destination::Other } else { explainer.flow.destination(made_at) },
        loan,
        borrowed_for: explainer.flow.destination(loan.point),
        borrowed: explainer.place(&loan.place, loan.point),
        later,
        holder,
    };
    conflict
        .in_a_guard()
        .or_else(|| conflict.between_elements())
        .or_else(|| conflict.within_a_call())
        .or_else(|| conflict.beside_its_borrow())
        .unwrap_or_else(|| {
            let (ending, advice) = conflict.ending();
            let mut explanation = Explanation::new(&[&conflict.holding(), &ending, &conflict.need()], advice);
            if explanation.cause.is_empty() {
                explanation.cause =
                    sentence!("The earlier borrow of {} is kept in a value that is used later.", conflict.borrowed);
            }
            explanation
        })
}

impl Conflict<'_> {
    fn in_a_guard(&self) -> Option<Explanation> {
        (self.loan.kind == BorrowKind::Guard).then(|| {
            let cause = sentence!(
                "A guard runs while the `match` is still choosing an arm. If it could change {}, the patterns that have been tested might no longer fit.",
                self.borrowed
            );
            Explanation::new(&[&cause], sentence!("Make the change in the body of the arm."))
        })
    }

    /// Explains two borrows that may be of different elements of one collection.
    fn between_elements(&self) -> Option<Explanation> {
        let index = |place: &MemoryPlace| place.projections.iter().position(|step| *step == Projection::Index);
        let is_by_index = |place, made_for| index(place).is_some() || matches!(made_for, Destination::Indexing);
        let whole = self.loan.place.prefix(index(&self.loan.place).unwrap_or(self.loan.place.projections.len()));
        let name = self.explainer.place(&whole, self.loan.point);
        let is_a_lookup = |call: NamedCall| !call.is_user_defined && call.function.name.starts_with("get");
        let (cause, remedy) = match (self.purpose, self.borrowed_for) {
            (Destination::Call(one), Destination::Call(other)) if is_a_lookup(one) && is_a_lookup(other) => (
                sentence!(
                    "Each lookup borrows all of {name}, because the compiler cannot know that two keys or indexes differ."
                ),
                sentence!("`get_disjoint_mut` gives several elements at once."),
            ),
            _ if is_by_index(self.place, self.purpose) && is_by_index(&self.loan.place, self.borrowed_for) => {
                let is_own_type = self.explainer.analysis.declarations.adt_of(&self.explainer.type_of(&whole));
                let remedy = sentence!(
                    "In a vector or a slice, `swap` exchanges two elements, and `split_at_mut` gives two parts that can be used together."
                );
                (
                    sentence!(
                        "The compiler does not compare indexes, so a borrow of one element counts as a borrow of all of {name}."
                    ),
                    if is_own_type.is_some_and(|adt| adt.is_user_defined) { Sentence::default() } else { remedy },
                )
            }
            _ => return None,
        };
        // A call that takes both elements needs them at once.
        let advice = if self.enclosing_call().is_some_and(|call| call.is_user_defined) && !remedy.is_empty() {
            Sentence::default()
        } else {
            sentence!("Finish with one element before you take the next, or copy its value out.")
        };
        Some(Explanation::new(&[&cause, &self.ending().0], Sentence::paragraph(&[&advice, &remedy])))
    }

    /// Finds the call that is going to get the borrow, if the access is among its arguments.
    fn enclosing_call(&self) -> Option<NamedCall<'_>> {
        let BorrowExplanation::Used { point, .. } = self.later else { return None };
        let body = &self.explainer.analysis.body;
        let is_in_it = body.nodes[point].span.contains(body.nodes[self.point].span);
        self.explainer.flow.named_call(point).filter(|_| self.holder.is_none() && is_in_it)
    }

    fn within_a_call(&self) -> Option<Explanation> {
        let (call, body) = (self.enclosing_call()?, &self.explainer.analysis.body);
        let (name, borrowed) = (self.explainer.callee(&call), &self.borrowed);
        let is_passed_too = matches!(self.purpose, Destination::Call(other) if other.point == call.point);
        let (cause, advice) = if [self.point, self.loan.point].iter().all(|&point| body.nodes[point].capture.is_some())
        {
            (
                sentence!(
                    "Both closures are passed to the one call of {name}, so both have {borrowed} borrowed at once."
                ),
                sentence!("Let {name} pass the value to each closure as an argument, or share it in a `RefCell`."),
            )
        } else if body.nodes[self.point].capture.is_some() {
            (
                sentence!(
                    "{name} gets the borrow of {borrowed} together with the closure, so the two are in use at once."
                ),
                sentence!("Work out what the closure needs before this statement, and let it use that variable."),
            )
        } else if is_passed_too {
            (
                sentence!("Both are passed to the one call of {name}, so they are in use at once."),
                if call.is_user_defined {
                    sentence!("Let {name} take only the parts that it needs, or pass a clone in place of the borrow.")
                } else {
                    sentence!("Make a clone in a `let` before the call, and pass that in place of the borrow.")
                },
            )
        } else {
            (
                sentence!(
                    "{borrowed} is borrowed for the call of {name} first, and stays borrowed while the other arguments are worked out."
                ),
                sentence!("Work out that argument in a `let` of its own, before the call."),
            )
        };
        let need = if is_passed_too && !self.takes_the_whole() { Sentence::default() } else { self.need() };
        Some(Explanation::new(&[&cause, &need], advice))
    }

    fn is_held_by_a_loop(&self) -> bool {
        let locals = &self.explainer.analysis.body.locals;
        matches!(self.later, BorrowExplanation::Used { local, .. } if locals[local].name.as_deref() == Some(ITERATOR))
    }

    /// Says how the borrow comes to be kept.
    fn holding(&self) -> Sentence {
        let (borrowed, body) = (&self.borrowed, &self.explainer.analysis.body);
        let mutably = if self.loan.kind.is_mutable() { " mutably" } else { "" };
        match (self.borrowed_for, &self.holder) {
            _ if self.is_held_by_a_loop() => {
                sentence!("The `for` loop borrows {borrowed}{mutably} from its first round to its last.")
            }
            _ if body.nodes[self.loan.point].capture.is_some() => {
                sentence!("A closure borrows what it uses from the moment that it is made, and not only while it runs.")
            }
            (Destination::Call(call), _) => self.held_after(&call),
            (_, Some(holder)) if matches!(self.later, BorrowExplanation::Used { .. }) => {
                sentence!("{holder} points at data in {borrowed}, and has no copy of its own.")
            }
            _ => Sentence::default(),
        }
    }

    /// Says why a borrow outlasts the call that it was made for.
    fn held_after(&self, call: &NamedCall) -> Sentence {
        let (name, borrowed, function) = (self.explainer.callee(call), &self.borrowed, call.function);
        if let Some(lifetime) = self.lifetime_of_the_type(call) {
            return sentence!(
                "{name} borrows `self` for `{lifetime}`, which is the lifetime in the type itself. So one call keeps {borrowed} borrowed for as long as it is in use."
            );
        }
        let is_of_the_result =
            function.output.any(&mut |part| !part.lifetimes.is_empty() || matches!(part.head, TyHead::Parameter(_)));
        if !is_of_the_result {
            return match &self.holder {
                Some(holder) => sentence!("{name} stores the reference to {borrowed} in {holder}."),
                None => Sentence::default(),
            };
        }
        let extent = if call.is_user_defined && call.is_receiver() { "all of " } else { "" };
        let user = self.holder.clone().unwrap_or_else(|| "that result".into());
        let tie = sentence!(
            "The result of {name} borrows from {borrowed}, so {extent}{borrowed} stays borrowed while {user} is in use."
        );
        let only_reads = function.output.any(&mut |part| part.head == TyHead::Reference(false))
            && !function.output.any(&mut |part: &Ty| part.head == TyHead::Reference(true));
        if self.loan.kind.is_mutable() && only_reads {
            sentence!("{tie} That borrow stays mutable, even though the result is only a shared reference.")
        } else {
            tie
        }
    }

    /// Returns the name of the lifetime, if the method takes `&'a mut self` with an `'a` that its type has too.
    fn lifetime_of_the_type(&self, call: &NamedCall) -> Option<String> {
        let receiver = call.function.inputs.first().filter(|_| call.receiver() == Some("&mut self"))?;
        let LifetimeRef::Parameter(parameter) = receiver.lifetimes[0] else { return None };
        let is_in_the_type = receiver.args[0].all_lifetimes().contains(&receiver.lifetimes[0]);
        call.function.generics.lifetimes[parameter].name.clone().filter(|_| is_in_the_type)
    }

    /// Says why the borrow lasts longer than one might think, and gives the advice that follows from that.
    fn ending(&self) -> (Sentence, Sentence) {
        let analysis = self.explainer.analysis;
        let line = analysis.line(self.point);
        if let Destination::Call(call) = self.borrowed_for
            && let Some(lifetime) = self.lifetime_of_the_type(&call)
        {
            let advice = sentence!("Write `&mut self` in {}, without `{lifetime}`.", self.explainer.callee(&call));
            return (Sentence::default(), advice);
        }
        match (&self.later, &self.holder) {
            (BorrowExplanation::Dropped { .. }, Some(holder)) => (
                sentence!(
                    "{holder} has a destructor that may use the borrow, so the borrow lasts until it is dropped, and not just until its last use."
                ),
                sentence!("Call `drop({holder})` before line {line}, or give it a block of its own."),
            ),
            (BorrowExplanation::Dropped { .. }, None) => (
                sentence!(
                    "A temporary value with a destructor holds the borrow, and lives until the end of the whole statement."
                ),
                sentence!("Take what you need from the temporary in a `let` of its own, so that it is dropped there."),
            ),
            (BorrowExplanation::Outlives(_, cause), _) if cause.category == ConstraintCategory::Return => (
                sentence!(
                    "A borrow that may be returned must stay valid in the caller, so the compiler counts it as in use on every path from there on."
                ),
                sentence!(
                    "Test first with something that keeps no borrow, and borrow only on the path that returns. A map has `entry` for this."
                ),
            ),
            (BorrowExplanation::Outlives(universal, _), _) => {
                if naming::parameter_with(analysis, *universal)
                    .is_some_and(|local| naming::is_a_thread_scope(analysis, local))
                {
                    (
                        sentence!(
                            "A scoped thread may run until the end of `thread::scope`, so it keeps its borrows until then."
                        ),
                        sentence!(
                            "Give each thread a part of its own, as `split_at_mut` and `chunks_mut` do, or share the value in a `Mutex`."
                        ),
                    )
                } else {
                    (
                        sentence!(
                            "The reference is stored where it outlives this call, so the borrow does not end within it."
                        ),
                        sentence!("Store an owned value or an index in place of the reference."),
                    )
                }
            }
            (BorrowExplanation::Used { point, .. }, Some(holder)) if self.is_needed_next_round() => (
                sentence!(
                    "Line {} comes again in the next round of the loop, and needs {holder} then.",
                    analysis.line(*point)
                ),
                self.advice_on_a_use(line),
            ),
            _ => (Sentence::default(), self.advice_on_a_use(line)),
        }
    }

    /// Tells whether the use that keeps the borrow alive stands before the access, and comes again with the loop.
    fn is_needed_next_round(&self) -> bool {
        let body = &self.explainer.analysis.body;
        let BorrowExplanation::Used { point, .. } = self.later else { return false };
        let (access, later_use) = (body.nodes[self.point].span, body.nodes[point].span);
        let stands_above = later_use.end.line < access.line() && body.is_in_one_loop(&[access, later_use]);
        stands_above || (point != self.point && body.is_a_round_earlier(self.point, point))
    }

    /// Explains a value that is moved into the very struct that also gets a reference into it.
    fn beside_its_borrow(&self) -> Option<Explanation> {
        let BorrowExplanation::Used { point, .. } = self.later else { return None };
        let flow = &self.explainer.flow;
        let body = &self.explainer.analysis.body;
        let is_within = |part: PointId, whole: &CfgNode| {
            matches!(whole.statement, CfgStatement::Assign(_, Rvalue::Build { .. }))
                && whole.span.contains(body.nodes[part].span)
        };
        let is_one_value = matches!((self.purpose, flow.destination(point)), (Destination::Part, Destination::Part))
            && body.nodes.iter().any(|whole| is_within(self.point, whole) && is_within(point, whole));
        (self.action == AccessKind::Move && is_one_value).then(|| {
            let cause = sentence!("One value cannot hold both {} and a reference into it, since moving the whole would leave the reference behind.", self.borrowed);
            Explanation::new(&[&cause], sentence!("Store an owned copy, an index or a range in place of the reference."))
        })
    }

    /// Returns the lifetime of a method's own type, if its result leaves its lifetime out and so borrows from `self`.
    fn lifetime_left_out(&self, call: &NamedCall) -> Option<String> {
        let receiver = call.function.inputs.first().filter(|_| call.is_user_defined && call.is_receiver())?;
        let is_elided =
            receiver.lifetimes.first().is_some_and(|own| call.function.output.all_lifetimes().contains(own));
        let LifetimeRef::Parameter(parameter) = *receiver.args.first()?.lifetimes.first().filter(|_| is_elided)? else {
            return None;
        };
        call.function.generics.lifetimes[parameter].name.clone()
    }

    fn advice_on_a_use(&self, line: u32) -> Sentence {
        let body = &self.explainer.analysis.body;
        if let Destination::Call(call) = self.borrowed_for
            && let Some(lifetime) = self.lifetime_left_out(&call)
        {
            return sentence!(
                "The result of {} names no lifetime, which ties it to `self`. If it points into the data that `{lifetime}` stands for, write `{lifetime}` in the return type.",
                self.explainer.callee(&call)
            );
        }
        match (&self.holder, self.purpose) {
            (_, Destination::Call(call)) if self.takes_the_whole() => sentence!(
                "Let {} take only the fields that it uses, or use those fields directly. Different fields can be borrowed at once.",
                self.explainer.callee(&call)
            ),
            _ if self.is_held_by_a_loop() => {
                let removes = matches!(self.purpose, Destination::Call(call) if !call.is_user_defined && call.function.name == "remove");
                let retain =
                    if removes { sentence!(" `retain` removes all that fails a test.") } else { Sentence::default() };
                let looped_over = self.explainer.type_of(&self.loan.place);
                let has_indexes = matches!(self.explainer.library_name(&looped_over), "" | "Vec" | "VecDeque");
                let otherwise = if has_indexes { ", or else loop over indexes" } else { "" };
                sentence!("Collect what has to change, and change it after the loop{otherwise}.{retain}")
            }
            (Some(holder), _) if body.is_a_round_earlier(self.loan.point, self.point) => {
                sentence!(
                    "Keep an owned value or an index in {holder}, so that no borrow is carried into the next round."
                )
            }
            (Some(holder), _) if self.is_needed_next_round() && body.nodes[self.loan.point].capture.is_some() => {
                sentence!("Pass the value to {holder} as an argument, so that it captures nothing.")
            }
            (Some(holder), _) if self.is_needed_next_round() => {
                sentence!("Borrow anew in each round, or make {holder} an owned copy.")
            }
            (Some(holder), _) if body.nodes[self.loan.point].capture.is_some() => {
                sentence!("Finish with {holder} before line {line}, or pass the value to the closure as an argument.")
            }
            (Some(holder), _)
                if matches!(self.borrowed_for, Destination::Variable(_)) && self.loan.kind.is_mutable() =>
            {
                sentence!("Finish with {holder} before line {line}, or make that borrow only afterwards.")
            }
            (Some(holder), _) => {
                sentence!(
                    "Finish with {holder} before line {line}, or borrow only afterwards, or make {holder} an owned copy."
                )
            }
            (None, _) => sentence!("Split the statement, so that the borrow has ended before line {line}."),
        }
    }

    /// Tells whether the access passes a whole struct to one of the program's functions, while only a part is borrowed.
    fn takes_the_whole(&self) -> bool {
        let further = self.loan.place.projections.get(self.place.projections.len()..).unwrap_or_default();
        matches!((self.action, self.purpose), (AccessKind::Borrow(_) | AccessKind::Activate(_), Destination::Call(call)) if call.is_user_defined)
            && further.iter().any(|step| matches!(step, Projection::Field { .. }))
    }

    /// Says what the access needs, where the line does not show it.
    fn need(&self) -> Sentence {
        let name = self.explainer.place(self.place, self.point);
        let writes = !matches!(self.action, AccessKind::Read | AccessKind::Borrow(BorrowKind::Shared));
        match (self.action, self.purpose) {
            (AccessKind::Move, Destination::Call(call)) => {
                sentence!(
                    "{} takes ownership of {name}, so it could drop the value while the reference is still in use.",
                    self.explainer.callee(&call)
                )
            }
            (AccessKind::Move, Destination::Loop) => sentence!("`for` takes {name} by value."),
            (AccessKind::Move, _) => {
                sentence!("After the move, the new owner could drop the value while the reference is still in use.")
            }
            (_, Destination::Call(call)) if self.takes_the_whole() => {
                let how =
                    call.receiver().map_or_else(|| sentence!("a reference to {name}"), |own| sentence!("`{own}`"));
                sentence!(
                    "{} takes {how}, so it borrows all of {name}, and not only the fields that it uses.",
                    self.explainer.callee(&call)
                )
            }
            (_, Destination::Call(call)) if writes && call.is_receiver() => {
                sentence!(
                    "{} takes `&mut self`, so no other borrow of {name} may be in use.",
                    self.explainer.callee(&call)
                )
            }
            (_, Destination::Called) if writes => {
                sentence!("Calling {name} borrows it mutably, since it changes what it has captured.")
            }
            _ if !writes => sentence!("Until a mutable borrow ends, even reading has to go through it."),
            _ => Sentence::default(),
        }
    }
}
