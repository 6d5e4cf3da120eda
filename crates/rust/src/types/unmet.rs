//! Words the refusal of a program in which a bound does not hold.

use super::declarations::{BuiltInTrait, TraitBound};
use super::solver::TraitSolver;
use super::ty::TyHead;
use crate::source::Span;
use faultline_base::{Error, ErrorCode};

impl TraitSolver<'_> {
    /// Returns whether a bound that cannot be proved here is sure to fail in rustc too.
    pub fn knows_all_impls(&self, bound: &TraitBound) -> bool {
        // Every impl for one of the program's own types is in the program, whatever the trait.
        let subject = self.table.shallow(bound.subject());
        let declared = &self.declarations.traits[bound.of_trait];
        matches!(subject.head, TyHead::Parameter(_) | TyHead::Associated(..) | TyHead::Opaque(_) | TyHead::Closure(_))
            || self.declarations.adt_of(subject).is_some_and(|adt| adt.is_user_defined)
            || declared.is_complete
            || declared.is_user_defined
    }

    /// Returns the plainer wording of a failure, unless the cause is a limit.
    pub fn reworded(&self, error: Error, plainer: Error) -> Error {
        if error.code() == ErrorCode::Invalid { plainer } else { error }
    }

    pub(super) fn unmet(&mut self, bound: &TraitBound, span: Span) -> Error {
        let bound = bound.map(|ty| self.table.resolve(ty));
        let declared = &self.declarations.traits[bound.of_trait];
        let ty = self.show(bound.subject());
        let required = self.print(|printer| printer.required(&bound));
        if let (Some(BuiltInTrait::Callable(_)), Some(signature)) =
            (declared.built_in, self.signature_of(bound.subject()))
        {
            return span.mistake(format!(
                "mismatched types: {required} is needed here, but {ty} is a {}",
                self.show(&signature)
            ));
        }
        if !self.knows_all_impls(&bound) {
            return span.unknown(format!("whether {ty} implements {required}"));
        }
        // A bound can also fail by its associated type, such as the `Item` of an iterator.
        if !bound.bindings.is_empty() && self.may_hold(&bound.without_bindings()) {
            return span
                .mistake(format!("mismatched types: {required} is needed here, and {ty} has another associated type"));
        }
        span.mistake(match if declared.is_user_defined { "" } else { declared.name.as_str() } {
            "Sized" => format!("the size of {ty} is not known, so it must be behind a reference or in a Box"),
            "Try" => format!("? needs a Result or an Option, not {ty}"),
            "FromResidual" => format!("? cannot pass this failure on, since the function returns {ty}"),
            "Count" => format!("a width or a precision must be a usize, not {ty}"),
            "Display" => format!("{ty} cannot be printed with {{}}, since it does not implement Display"),
            "Debug" => format!("{ty} cannot be printed with {{:?}}, since it does not implement Debug"),
            "Send" => format!("{ty} cannot be sent to another thread, since it does not implement Send"),
            "Sync" => format!("{ty} cannot be shared between threads, since it does not implement Sync"),
            _ => format!("{ty} would have to implement {required} here, and it does not"),
        })
    }
}
