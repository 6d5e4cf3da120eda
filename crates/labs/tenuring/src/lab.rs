use super::about::ABOUT;
use super::files::GcLogViewer;
use super::plain::TenuringAlgorithm;
use super::python::TenuringDriver;
use super::schema::{COLLECTOR, is_program};
use super::script::ScriptAlgorithm;
use super::searching::ListsAndPrograms;
use super::tools::TenuringEditor;
use faultline_base::{Draft, Result};
use faultline_core::algorithm::PlainForm;
use faultline_core::code::CompiledCode;
use faultline_core::lab::{About, Editor, Headline, InputForm, Lab, LogViewer, WholeLab};
use faultline_core::python::Driven;

pub static WHOLE: WholeLab = WholeLab {
    lab: &TenuringLab,
    python: Some(&Driven::<TenuringDriver>::NEW),
    searching: &ListsAndPrograms,
    teaching: &TenuringLab,
    importing: &TenuringLab,
};

pub struct TenuringLab;

impl Lab for TenuringLab {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn editor(&self) -> &'static dyn Editor {
        &TenuringEditor
    }

    fn form(&self, input: &Draft, code: &CompiledCode) -> Result<&'static dyn InputForm> {
        if is_program(input) {
            PlainForm::<ScriptAlgorithm>::under(code)
        } else {
            PlainForm::<TenuringAlgorithm>::under(code)
        }
    }

    fn headline(&self, input: &Draft) -> Headline {
        let (question, subline) = match input.get(COLLECTOR.key).text() {
            _ if !is_program(input) => return ABOUT.wording.headline,
            None | Some("generational") => (
                "Which objects survive and grow old?",
                "The collector follows pointers from the variables. What it never reaches is garbage.",
            ),
            Some("counting") => (
                "Can counting pointers find all garbage?",
                "An object is freed as soon as the last pointer to it goes.",
            ),
            Some(_) => (
                "Which objects are garbage?",
                "The collector follows pointers from the variables, and frees what it never reaches.",
            ),
        };
        Headline { question, subline }
    }

    fn log_viewer(&self) -> Option<&'static dyn LogViewer> {
        Some(&GcLogViewer)
    }

    #[cfg(feature = "typescript")]
    fn declare_types(&self, types: &mut faultline_core::lab::typescript::Declarations) {
        use super::{input, output};
        types.add::<input::Settings>();
        types.add::<input::Timing>();
        types.add_form::<input::CollectionInput, output::CollectionOutput>();
        types.add_form::<input::WorkloadInput, output::WorkloadOutput>();
        types.add_form::<crate::GcProgramInput, crate::GcProgramOutput>();
        types.add::<super::estimate::LogFacts>();
        types.add_recorded::<super::view::Recorded>();
    }
}
