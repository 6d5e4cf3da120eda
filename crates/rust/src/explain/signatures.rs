//! Explains what a signature lacks: a lifetime, a bound, or the right kind of closure.

use super::Explanation;
use super::explainer::{Explainer, StaticNeed};
use crate::constraints::{Constraint, ConstraintCategory, STATIC};
use crate::errors::lifetimes::is_named;
use crate::errors::naming;
use crate::ids::LifetimeId;
use crate::lower::graph::LocalDecl;
use crate::resolve::{LifetimeSite, ResolvedProgram};
use crate::source::Span;
use crate::types::declarations::Container;
use crate::types::ty::{Ty, TyHead};
use faultline_base::sentence::strong;
use faultline_base::{Sentence, sentence};

pub fn missing_lifetime(resolved: &ResolvedProgram, lines: &[String], span: Span, site: LifetimeSite) -> Explanation {
    let (cause, advice) = match site {
        LifetimeSite::Field => (
            sentence!(
                "A value that holds a reference must not outlive what it points at, and a lifetime parameter is how its type says so."
            ),
            sentence!(
                "Write `<'a>` after the name of the type and use it in the field, as in `&'a str`, or let the field own its value."
            ),
        ),
        LifetimeSite::ResultOfNone => (
            sentence!(
                "The result is a borrow, but no parameter is a reference, so there is nothing for it to borrow from."
            ),
            sentence!(
                "Return an owned value, such as a `String` for a `&str`. Write `'static` only for a literal or a constant."
            ),
        ),
        LifetimeSite::ResultOfSeveral => {
            let mut lenders = Vec::new();
            if let Some(source) = resolved.functions.iter().rfind(|source| source.tree.span.contains(span)) {
                let inputs = &resolved.declarations.functions[source.id].inputs;
                let lending = source.tree.parameters.iter().zip(inputs).filter(|(_, ty)| ty.has_lifetimes());
                lenders.extend(
                    lending.map(|((pattern, _), _)| strong(pattern.span.text(lines).trim_start_matches("mut "))),
                );
            }
            let sources = match &lenders[..] {
                [] => "more than one parameter".into(),
                [only] => sentence!("any of the lifetimes in the type of {only}"),
                several => Sentence::series(several, "or"),
            };
            (
                sentence!(
                    "The result could borrow from {sources}. A caller sees only the signature, so that has to say which."
                ),
                sentence!("Declare `<'a>`, and write `'a` on the result and on each reference that it may come from."),
            )
        }
    };
    Explanation::new(&[&cause], advice)
}

pub fn wrong_closure_kind() -> Explanation {
    Explanation::new(
        &[&sentence!("What a closure does with its captures decides its kind, whether or not it is marked `move`.")],
        sentence!(
            "If the closure gives a value away, let it give away a clone. If it only changes one, ask for an `FnMut` where the closure is taken."
        ),
    )
}

pub fn too_short(explainer: &Explainer, longer: LifetimeId, shorter: LifetimeId, cause: &Constraint) -> Explanation {
    let analysis = explainer.analysis;
    if analysis.body.owner.closure.is_some() {
        return in_a_closure(explainer, longer, cause);
    }
    let holder = |lifetime| naming::parameter_with(analysis, lifetime).and_then(|local| explainer.variable(local));
    let source = holder(longer).unwrap_or_else(|| naming::universal_in_words(analysis, longer));
    if shorter == STATIC {
        let need = explainer.static_need(cause);
        let advice = match need {
            StaticNeed::Thread => sentence!(
                "`move` would only move the reference. Give the thread an owned value or an `Arc`. If the thread may end within this function, `thread::scope` lets it borrow."
            ),
            StaticNeed::TraitObject => sentence!(
                "Put an owned value in the box, or give the `dyn` type the lifetime of {source}, as in `Box<dyn Trait + 'a>`. A struct that holds such a box needs `'a` too."
            ),
            StaticNeed::HiddenResult => {
                sentence!("Write `+ '_` in place of `'static` after the trait, or return an owned value.")
            }
            StaticNeed::Other => sentence!("Use an owned value, or ask for a shorter lifetime than `'static`."),
        };
        return Explanation::new(
            &[&sentence!("The caller may lend {source} for just this call."), &need.in_words()],
            advice,
        );
    }
    let [long, short] =
        [longer, shorter].map(|lifetime| is_named(analysis, lifetime).then(|| naming::universal(analysis, lifetime)));
    let is_returned = explainer.is_in_the_result(shorter)
        && matches!(cause.category, ConstraintCategory::Return | ConstraintCategory::Opaque);
    let target = holder(shorter).filter(|target| *target != source);
    let mismatch = match (is_returned, &short, &target) {
        (true, None, Some(target)) => sentence!(
            "The result names no lifetime, so by the rules of elision it borrows from {target}. But the body returns something that is borrowed from {source}."
        ),
        (true, Some(short), _) => sentence!(
            "The signature promises a result that is valid for `{short}`. But the body returns something that is borrowed from {source}, which the caller may lend for less time."
        ),
        (false, _, Some(target)) => sentence!(
            "What is borrowed from {source} goes where {target} can keep it, and the caller may lend {source} for less time than that."
        ),
        _ => sentence!(
            "The caller chooses each of the two lifetimes, and may lend {source} for less time than is needed here."
        ),
    };
    let receiver = target.filter(|_| !is_returned).unwrap_or_else(|| "the result".into());
    let advice = match (long, short) {
        _ if matches!(analysis.function.container, Container::TraitImpl(_)) => {
            sentence!(
                "The trait fixes this signature. So change the lifetimes in the trait too, or use an owned value."
            )
        }
        (Some(long), Some(short)) => sentence!("Use one lifetime for both, or add the bound `{long}: {short}`."),
        (None, Some(short)) => sentence!("Write `{short}` in the type of {source}, or use an owned value."),
        (Some(long), None) => sentence!("Write `{long}` in the type of {receiver} too."),
        (None, None) if is_returned => {
            sentence!(
                "Declare `<'a>`, and write `'a` on the result, on {source}, and on any other parameter that the result may come from."
            )
        }
        (None, None) => {
            sentence!("Declare `<'a>`, and write `'a` both on {source} and on the reference that {receiver} keeps.")
        }
    };
    Explanation::new(&[&mismatch], advice)
}

fn in_a_closure(explainer: &Explainer, longer: LifetimeId, cause: &Constraint) -> Explanation {
    let (cause, advice) = match cause.category {
        _ if naming::is_of_the_call(explainer.analysis, longer) => (
            sentence!(
                "The next call of the closure may change what it has captured, while the reference is still in use."
            ),
            sentence!("Hand out an owned value, such as a clone."),
        ),
        ConstraintCategory::Return => (
            sentence!(
                "This closure has one result type for all its calls, so its result cannot borrow from the argument of one call. Only a `fn` gets that rule of elision."
            ),
            if explainer.is_a_sorting_key() {
                sentence!("Return a clone, or compare the two references in `sort_by`.")
            } else {
                sentence!("Return an owned value, or write a `fn`.")
            },
        ),
        _ => (
            sentence!("Whoever calls the closure may drop the argument as soon as the call is over."),
            sentence!("Store an owned value. If the parameter has a type annotation, leaving that out may be enough."),
        ),
    };
    Explanation::new(&[&cause], advice)
}

pub fn unbounded(explainer: &Explainer, ty: &Ty, lifetime: LifetimeId) -> Explanation {
    let analysis = explainer.analysis;
    let name = explainer.type_name(ty);
    let cause = sentence!(
        "For {name}, a caller may choose a type that holds a short borrow, and the value is kept for longer here."
    );
    let holds_an_object = |local: &LocalDecl| local.ty.any(&mut |part| matches!(part.head, TyHead::Dyn(_)));
    let is_boxed = lifetime == STATIC && analysis.body.locals.iter().any(holds_an_object);
    let needed = if lifetime == STATIC || is_named(analysis, lifetime) {
        naming::universal(analysis, lifetime)
    } else {
        "'a".into()
    };
    let bound = if name.plain().starts_with("impl ") {
        sentence!("write `+ {needed}` after the `impl` type in the signature")
    } else {
        sentence!("add the bound `{name}: {needed}`")
    };
    let advice = match lifetime {
        STATIC => sentence!("{bound}. Every type that owns its data meets that.").capitalised(),
        _ if is_named(analysis, lifetime) => sentence!("{bound}.").capitalised(),
        _ => sentence!("Give that lifetime a name, such as `'a`, and {bound}."),
    };
    Explanation::new(
        &[&cause, &if is_boxed { StaticNeed::TraitObject.in_words() } else { Sentence::default() }],
        advice,
    )
}

pub fn uncaptured(explainer: &Explainer, lifetime: LifetimeId) -> Explanation {
    let analysis = explainer.analysis;
    let name = if is_named(analysis, lifetime) { naming::universal(analysis, lifetime) } else { "'_".into() };
    Explanation::new(
        &[&sentence!(
            "`impl Trait` hides the real type, so the caller cannot see that the result holds a borrow unless the signature says so."
        )],
        sentence!("Write `+ use<{name}>` after the trait, together with any type parameters."),
    )
}
