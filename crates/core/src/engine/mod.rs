//! What a lab has to provide, and the machinery that then serves any lab: running, searching, and hiding its types.

pub mod about;
pub mod any_run;
mod changed_default;
pub mod conventions;
mod counterexample;
pub mod editor;
pub mod erased;
pub mod files;
pub mod importers;
mod judge;
pub mod lab;
pub mod python;
pub mod python_form;
pub mod questions;
pub mod search;
pub mod search_space;
pub mod services;
pub mod simple_editor;
pub mod teaching;
pub mod trace;
mod tuning;
#[cfg(feature = "typescript")]
pub mod typescript;

pub use about::{About, Example, ExampleKind};
pub use any_run::{AnyRun, PythonStep, SourceMark, SourceNotes};
pub use changed_default::ChangedDefault;
pub use conventions::Conventions;
pub use counterexample::Counterexample;
pub use editor::{InputEditor, SourceEditor, Tool};
pub use erased::AnyLab;
pub use files::{LogSetting, LogViewer, OwnFiles, Part, Sample, ToolHelp, WhatIf};
pub use importers::{Ambiguity, Guess, Imported, Importers, ToolFormat};
pub use lab::{Lab, RunOptions, SourceForm};
pub use questions::Questions;
pub use search_space::SearchSpace;
pub use simple_editor::{OperationRow, Operations, SimpleEditor};
pub use teaching::Teaching;
pub use tuning::{Choice, Slider, Tuning};
