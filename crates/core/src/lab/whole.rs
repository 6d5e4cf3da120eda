use super::{About, Editor, Headline, Importing, InputForm, Lab, LogViewer, Teaching};
use crate::code::CompiledCode;
use crate::python::PythonForm;
use crate::search::Searching;
use faultline_base::{Draft, Error, Result};

/// A lab with all that it can do. The page downloads only `lab`, and leaves the rest to its worker.
pub struct WholeLab {
    pub lab: &'static dyn Lab,
    /// A lab has this if the user's Python can take the place of its algorithm.
    pub python: Option<&'static dyn PythonForm>,
    pub searching: &'static dyn Searching,
    pub teaching: &'static dyn Teaching,
    pub importing: &'static dyn Importing,
}

impl WholeLab {
    pub fn python(&self) -> Result<&'static dyn PythonForm> {
        self.python.ok_or_else(|| Error::invalid("python: this lab does not run Python"))
    }
}

/// This is the lab itself, with Python as one more of its forms.
impl Lab for WholeLab {
    fn about(&self) -> &'static About {
        self.lab.about()
    }

    fn editor(&self) -> &'static dyn Editor {
        self.lab.editor()
    }

    fn form(&self, input: &Draft, code: &CompiledCode) -> Result<&'static dyn InputForm> {
        match code.python {
            Some(_) => Ok(self.python()?),
            None => self.lab.form(input, code),
        }
    }

    fn headline(&self, input: &Draft) -> Headline {
        self.lab.headline(input)
    }

    fn log_viewer(&self) -> Option<&'static dyn LogViewer> {
        self.lab.log_viewer()
    }
}
