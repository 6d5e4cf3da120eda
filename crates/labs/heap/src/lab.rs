use super::about::ABOUT;
use super::form::{is_script, verbs_in};
use super::plain::HeapAlgorithm;
use super::python::HeapDriver;
use super::tools::HeapEditor;
use faultline_base::{Draft, Result};
use faultline_core::algorithm::PlainForm;
use faultline_core::code::CompiledCode;
use faultline_core::lab::{About, Editor, Headline, InputForm, Lab, WholeLab};
use faultline_core::python::Driven;

pub static WHOLE: WholeLab = WholeLab {
    lab: &HeapLab,
    python: Some(&Driven::<HeapDriver>::NEW),
    searching: &Driven::<HeapDriver>::NEW,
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
        // Of a long script, the first and the last few operations tell enough.
        let has =
            |wanted: &str| verbs_in(input).take(20).chain(verbs_in(input).rev().take(20)).any(|verb| verb == wanted);
        if has("sort") {
            Headline {
                question: "How does a heap sort an array?",
                subline: "The root moves to the end, the heap shrinks, and the new root sifts down.",
            }
        } else if has("build") {
            Headline {
                question: "How does an array become a heap?",
                subline: "Each parent sifts down, from the last one back to the root.",
            }
        } else if is_script(input) && !has("erase") {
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
