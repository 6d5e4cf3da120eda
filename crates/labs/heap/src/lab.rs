use super::about::ABOUT;
use super::operation_kind::OperationKind;
use super::plain::HeapAlgorithm;
use super::python::{HeapDriver, HeapSearch};
use super::schema::{is_script, operation_kinds};
use super::tools::HeapEditor;
use faultline_base::{Draft, Result};
use faultline_core::algorithm::PlainForm;
use faultline_core::code::CompiledCode;
use faultline_core::lab::{About, Editor, Headline, InputForm, Lab, WholeLab};
use faultline_core::python::Driven;

pub static WHOLE: WholeLab = WholeLab {
    lab: &HeapLab,
    python: Some(&Driven::<HeapDriver>::NEW),
    searching: &HeapSearch,
    teaching: &HeapLab,
    importing: &HeapLab,
};

pub struct HeapLab;

impl Lab for HeapLab {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn editor(&self) -> &'static dyn Editor {
        &HeapEditor
    }

    fn form(&self, _input: &Draft, code: &CompiledCode) -> Result<&'static dyn InputForm> {
        PlainForm::<HeapAlgorithm>::under(code)
    }

    fn headline(&self, input: &Draft) -> Headline {
        // A script may be very long, and its first and last few operations are enough to choose a headline.
        let has = |wanted: OperationKind| {
            operation_kinds(input)
                .take(20)
                .chain(operation_kinds(input).rev().take(20))
                .any(|kind| kind == Some(wanted))
        };
        if has(OperationKind::Sort) {
            Headline {
                question: "How does a heap sort an array?",
                subline: "The root moves to the end, the heap shrinks, and the new root sifts down.",
            }
        } else if has(OperationKind::Build) {
            Headline {
                question: "How does an array become a heap?",
                subline: "Each parent sifts down, from the last one back to the root.",
            }
        } else if is_script(input) && !has(OperationKind::Delete) {
            Headline {
                question: "How does a heap stay in order?",
                subline: "After each operation, one element sifts up or down to where it belongs.",
            }
        } else {
            ABOUT.wording.headline
        }
    }

    #[cfg(feature = "typescript")]
    fn declare_types(&self, types: &mut faultline_core::lab::typescript::Declarations) {
        use super::{input, output};
        types.add_form::<input::EraseInput, output::EraseOutput>();
        types.add_form::<input::ScriptInput, output::ScriptOutput>();
        types.add_alias("Slots", "HeapElement[]");
        types.add_alias("HeapKey", "number | string");
    }
}
