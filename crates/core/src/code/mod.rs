//! The decisions of an algorithm, which the user can rewrite. A lab's `CodeTemplate` turns `Code` into `CompiledCode`.

pub mod choice;
pub mod code_template;
pub mod compiled;
pub mod condition;

pub use choice::{Code, PYTHON, python_needs_its_module};
pub use code_template::{CodeTemplate, Preset};
pub use compiled::{CompiledCode, ConditionCall};
pub use condition::spec::{ConditionSpec, Type, Variable, Words, key_variable, truth_variable, variable};
