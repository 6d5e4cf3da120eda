use super::about::ABOUT;
use super::input::{KEYS, SCHEMA, random_input};
use super::plain::BinarySearch;
use super::search::SortedArrays;
use faultline_base::{Draft, Result, Value};
use faultline_core::algorithm::PlainForm;
use faultline_core::code::CompiledCode;
use faultline_core::lab::{About, Editor, ExerciseRecipe, Importing, InputForm, Lab, Teaching, Tool, WholeLab};
use faultline_core::search::ConditionSearch;
use faultline_core::text::notation;
use faultline_core::text::parsed::Parsed;

pub static WHOLE: WholeLab = WholeLab {
    lab: &BinarySearchLab,
    python: None,
    searching: &ConditionSearch::<SortedArrays>::NEW,
    teaching: &BinarySearchLab,
    importing: &BinarySearchLab,
};

static GENERATORS: &[&Tool] = &[&Tool::new("random", "Any array", |draft, rng| *draft = Draft::of(&random_input(rng)))];

pub struct BinarySearchLab;

impl Lab for BinarySearchLab {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn editor(&self) -> &'static dyn Editor {
        &BinarySearchLab
    }

    fn form(&self, _input: &Draft, code: &CompiledCode) -> Result<&'static dyn InputForm> {
        PlainForm::<BinarySearch>::under(code)
    }
}

impl Editor for BinarySearchLab {
    fn read_typed(&self, text: &str, _before: &Draft) -> Result<Parsed> {
        notation::read(&SCHEMA, text)
    }

    fn new_row(&self, _table: &str, input: &Draft) -> Value {
        input.get(KEYS.key).items().last().cloned().unwrap_or(Value::Number(1.0))
    }

    fn generators(&self) -> &'static [&'static Tool] {
        GENERATORS
    }
}

impl Teaching for BinarySearchLab {
    fn exercise_recipe(&self) -> ExerciseRecipe {
        ExerciseRecipe { generators: GENERATORS, presets: &["bug", "failed-fix"] }
    }
}

/// Links, JSON and the notation are all that this lab reads.
impl Importing for BinarySearchLab {}
