//! The decisions of an algorithm, which the user can rewrite. A lab's `Rulebook` turns `Rules` into `CompiledRules`.

pub mod choice;
pub mod compiled;
pub mod condition;
pub mod rulebook;

pub use choice::{PYTHON, Rules, python_needs_its_module};
pub use compiled::{CompiledRules, ConditionCall};
pub use condition::spec::{ConditionSpec, Type, Variable, Words, key_variable, variable};
pub use rulebook::{Preset, Rulebook};
