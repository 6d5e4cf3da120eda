//! What a lab has to provide. [`Lab`] is all that the page needs to show it, and [`WholeLab`] adds what the worker and
//! the API can do with it.

mod about;
mod changed_default;
mod conventions;
mod editor;
mod importing;
mod input_form;
mod inputs;
mod log_viewer;
pub mod programs;
pub mod questions;
pub mod results;
mod simple_editor;
mod teaching;
mod tuning;
#[cfg(feature = "typescript")]
pub mod typescript;
mod whole;
mod wording;

pub use about::{About, Example, ExampleKind, example};
pub use changed_default::ChangedDefault;
pub use conventions::Conventions;
pub use editor::{Editor, InputKind, Tool, Variants};
pub use importing::{Ambiguity, Guess, Imported, Importing, ToolFormat};
pub use input_form::InputForm;
pub use inputs::{Inputs, Running, SourceInput};
pub use log_viewer::{FilePart, LogSetting, LogViewer, LogWording};
pub use simple_editor::{OperationRow, Operations, SimpleEditor};
pub use teaching::{ExerciseRecipe, HomeCard, OwnMaterial, Teaching};
pub use tuning::{Choice, Slider};
pub use whole::WholeLab;
pub use wording::{Headline, LabHelp, SampleProgram, ToolHelp, Wording};

use crate::code::CompiledCode;
use faultline_base::{Draft, Result};

/// One algorithm, with its editor and the forms that its input can take. The page fetches it when it is first opened.
pub trait Lab: Sync {
    fn about(&self) -> &'static About;

    fn editor(&self) -> &'static dyn Editor;

    /// Chooses the form that runs this input under this code. It fails for code that the lab cannot run.
    fn form(&self, input: &Draft, code: &CompiledCode) -> Result<&'static dyn InputForm>;

    /// Gives the words above the picture, which may depend on what the input is about.
    fn headline(&self, _input: &Draft) -> Headline {
        self.about().wording.headline
    }

    /// A lab has this if it reads the log of a real system.
    fn log_viewer(&self) -> Option<&'static dyn LogViewer> {
        None
    }

    /// Adds the lab's types to `faultline.d.ts`. A lab that adds no form of input is left out of that file.
    #[cfg(feature = "typescript")]
    fn declare_types(&self, _types: &mut typescript::Declarations) {}
}
