//! The questions that every family of explanations asks about a function.

use crate::analysis::Analysis;
use crate::constraints::blame::path;
use crate::constraints::{Constraint, ConstraintCategory, STATIC};
use crate::errors::naming;
use crate::ids::{LifetimeId, LocalId, PointId};
use crate::lower::graph::MemoryPlace;
use crate::source::{SourcePosition, Span};
use crate::types::solver::TraitSolver;
use crate::types::ty::{Ty, TyHead};
use crate::value_flow::{NamedCall, ValueFlow};
use faultline_base::sentence::{monospace, strong};
use faultline_base::{Sentence, sentence};

pub struct Explainer<'a> {
    pub analysis: &'a Analysis<'a>,
    pub flow: ValueFlow<'a>,
}

/// The reasons why code may need a value to be `'static`.
#[derive(Clone, Copy, PartialEq)]
pub enum StaticNeed {
    Thread,
    TraitObject,
    /// The value is returned as an `impl Trait`.
    HiddenResult,
    Other,
}

impl Explainer<'_> {
    pub fn callee(&self, call: &NamedCall) -> Sentence {
        strong(naming::function(self.analysis, call.function))
    }

    pub fn place(&self, place: &MemoryPlace, point: PointId) -> Sentence {
        naming::place(self.analysis, place, point)
    }

    /// Returns the place as it can be written in a piece of advice, if the user's own words name all of it.
    pub fn code(&self, place: &MemoryPlace, point: PointId) -> Option<String> {
        let text = naming::borrowed(self.analysis, place, point);
        (self.place(place, point).plain() == text).then_some(text)
    }

    /// Names a variable that the user has declared.
    pub fn variable(&self, local: LocalId) -> Option<Sentence> {
        self.analysis.body.locals[local].written_name().map(|_| naming::local(self.analysis, local))
    }

    pub fn type_of(&self, place: &MemoryPlace) -> Ty {
        self.analysis.body.types_along(place).swap_remove(place.projections.len())
    }

    pub fn type_name(&self, ty: &Ty) -> Sentence {
        monospace(naming::type_name(self.analysis, ty))
    }

    /// Returns the name of a struct or an enum of the library, and an empty text for any other type.
    pub fn library_name(&self, ty: &Ty) -> &str {
        self.analysis.declarations.adt_of(ty).filter(|adt| !adt.is_user_defined).map_or("", |adt| &adt.name)
    }

    /// Returns whether one of the caller's lifetimes is in the function's return type.
    pub fn is_in_the_result(&self, lifetime: LifetimeId) -> bool {
        let Analysis { function, constraints, .. } = self.analysis;
        function.output.all_lifetimes().into_iter().any(|own| constraints.id_of(own) == Some(lifetime))
    }

    /// Tells whether this function is a closure that is passed to a method such as `sort_by_key`.
    pub fn is_a_sorting_key(&self) -> bool {
        let start = self.analysis.function_span().start;
        let before = Span { start: SourcePosition { column: 0, ..start }, end: start }.text(self.analysis.lines);
        self.analysis.body.owner.closure.is_some() && before.ends_with("_by_key(")
    }

    pub fn implements(&self, ty: &Ty, library_trait: &str) -> bool {
        let bound = self.analysis.declarations.bound(library_trait, vec![ty.clone()]);
        TraitSolver::new(self.analysis.body.environment).may_hold(&bound)
    }

    /// Says why a value of this type is moved, and not copied.
    pub fn not_copy(&self, ty: &Ty) -> Sentence {
        let name = self.type_name(ty);
        match ty.head {
            TyHead::Closure(_) => sentence!("This closure is not `Copy`, because of what it has captured."),
            TyHead::Reference(_) => sentence!("A mutable reference is not `Copy`, since there may be only one."),
            TyHead::Parameter(_) | TyHead::Associated(..) => {
                sentence!("{name} may be any type, and no bound says that it is `Copy`.")
            }
            _ => sentence!("{name} is not `Copy`, so no copy of it stays behind."),
        }
    }

    /// Finds why a constraint asks for `'static`.
    pub fn static_need(&self, cause: &Constraint) -> StaticNeed {
        let Analysis { constraints, budget, body, .. } = self.analysis;
        let rest = path(constraints, cause.longer, budget, |lifetime| lifetime == STATIC).map(|(_, chain)| chain);
        let chain = || rest.iter().flatten().chain([cause]);
        let is_a_spawn = |call: NamedCall| !call.is_user_defined && call.function.name == "spawn";
        let holds_an_object =
            |&local: &LocalId| body.locals[local].ty.any(&mut |part| matches!(part.head, TyHead::Dyn(_)));
        if chain().any(|link| self.flow.named_call(link.point).is_some_and(is_a_spawn)) {
            StaticNeed::Thread
        } else if chain().any(|link| {
            link.category == ConstraintCategory::BoxedObject
                || body.nodes[link.point].used_locals().iter().any(holds_an_object)
        }) {
            StaticNeed::TraitObject
        } else if chain().any(|link| link.category == ConstraintCategory::Opaque) {
            StaticNeed::HiddenResult
        } else {
            StaticNeed::Other
        }
    }
}

impl StaticNeed {
    pub fn in_words(self) -> Sentence {
        match self {
            Self::Thread => sentence!(
                "A thread may go on running after this function has returned, so `spawn` takes nothing that borrows from it."
            ),
            Self::TraitObject => sentence!(
                "A boxed `dyn` type that names no lifetime means `+ 'static`, so what is in the box may hold no shorter borrow."
            ),
            Self::HiddenResult => sentence!(
                "The borrow is returned inside the `impl Trait`, which the caller uses after this call is over."
            ),
            Self::Other => sentence!("`'static` asks for a borrow that stays valid until the program ends."),
        }
    }
}
