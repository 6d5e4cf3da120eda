use super::about::ABOUT;
use super::files::GcLogViewer;
use super::plain::TenuringAlgorithm;
use super::python::TenuringDriver;
use super::tools::TenuringEditor;
use faultline_base::{Draft, Result};
use faultline_core::algorithm::PlainForm;
use faultline_core::code::CompiledCode;
use faultline_core::lab::{About, Editor, InputForm, Lab, LogViewer, WholeLab};
use faultline_core::python::Driven;

pub static WHOLE: WholeLab = WholeLab {
    lab: &TenuringLab,
    python: Some(&Driven::<TenuringDriver>::NEW),
    searching: &Driven::<TenuringDriver>::NEW,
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

    fn form(&self, _input: &Draft, code: &CompiledCode) -> Result<&'static dyn InputForm> {
        PlainForm::<TenuringAlgorithm>::under(code)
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
        types.add::<super::estimate::LogFacts>();
        types.add_recorded::<super::view::Recorded>();
    }
}
