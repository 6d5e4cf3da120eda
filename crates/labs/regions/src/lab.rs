use super::about::ABOUT;
use super::plain::RegionsAlgorithm;
use super::program::run::form::ProgramForm;
use super::python::RegionsDriver;
use super::schema::PROGRAM;
use super::tools::RegionsEditor;
use faultline_base::{Draft, Result};
use faultline_core::algorithm::PlainForm;
use faultline_core::code::CompiledCode;
use faultline_core::lab::{About, Editor, InputForm, Lab, WholeLab};
use faultline_core::python::Driven;

pub static WHOLE: WholeLab = WholeLab {
    lab: &RegionsLab,
    python: Some(&Driven::<RegionsDriver>::NEW),
    searching: &Driven::<RegionsDriver>::NEW,
    teaching: &RegionsLab,
    importing: &RegionsLab,
};

pub struct RegionsLab;

impl Lab for RegionsLab {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn editor(&self) -> &'static dyn Editor {
        &RegionsEditor
    }

    fn form(&self, input: &Draft, code: &CompiledCode) -> Result<&'static dyn InputForm> {
        code.refuse_python()?;
        if input.has(PROGRAM.key) { Ok(&ProgramForm) } else { PlainForm::<RegionsAlgorithm>::under(code) }
    }

    #[cfg(feature = "typescript")]
    fn declare_types(&self, types: &mut faultline_core::lab::typescript::Declarations) {
        types.add_form::<super::Input, super::Output>();
        super::program::run::output::declare_types(types);
        types.add::<super::program::execution::output::ExecutionJson>();
        types.add_recorded::<super::view::Recorded>();
    }
}
