//! A generational garbage collector decides which survivors are old enough to promote.

mod algorithm;
mod audit;
mod books;
mod conditions;
mod examples;
mod input;
mod narration;
mod picture;
mod quiz;
mod run;
mod space;
mod tools;
mod workload;

pub use space::Collections;

use crate::engine::drawing::FIND;
use crate::engine::edit::{Button, Dice};
use crate::engine::form::Form;
use crate::engine::lab::{About, Lab, Run};
use crate::engine::rules::Program;
use crate::engine::trace::Recorder;
use crate::engine::{Result, Scene, Value};
use input::Input;
use run::Tenured;

static ABOUT: About = About {
    id: "tenuring",
    title: "Tenuring",
    teaser: "A garbage collector picks the age at which objects count as old. One wrong sign, and a live object vanishes.",
    intro: "A garbage collector copies young objects each time they survive. To save that work, it promotes those \
            that reach a threshold age to the old generation. Which age should that be?",
    reality: "HotSpot finds the threshold in the same way, but applies it one collection later, to the objects that \
              are still alive by then. It copies objects in the order in which it reaches them, not youngest first, \
              so others may overflow. It rounds the desired size down to whole words, and its ages stop at 15. G1 \
              sizes the survivor space anew at each pause; Parallel, ZGC and Shenandoah use other formulas.",
    credit: "FA-90626",
    conditions: &conditions::SLOTS,
    presets: &conditions::PRESETS,
    strategies: &[],
    examples: &examples::EXAMPLES,
    fields: &input::FIELDS,
    view_options: &[&picture::SHOW, &FIND],
};

pub struct Tenuring;

impl Lab for Tenuring {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn form(&self, input: &Value) -> &'static Form {
        input::form(input)
    }

    fn validate(&self, input: &Value) -> Result<Vec<String>> {
        Input::read(input).map(|_| Vec::new())
    }

    /// The charts run a workload once for each ratio or capacity.
    fn is_costly(&self, input: &Value) -> bool {
        let collections = input.get(input::COLLECTIONS.key).number().unwrap_or(0.0) as usize;
        input.get(input::OBJECTS.key).items().len().saturating_mul(collections) > 20_000
    }

    fn solve(&self, scene: &Scene, program: &Program) -> Result<Value> {
        let run = Tenured::new(Input::read(&scene.input)?, program.clone(), Recorder::counting());
        run.trace.outline.finished()?;
        Ok(run.output())
    }

    fn run(&self, scene: &Scene, program: Program) -> Result<Box<dyn Run>> {
        Ok(Box::new(Tenured::new(Input::read(&scene.input)?, program, Recorder::new())))
    }

    fn new_row(&self, _field: &str, input: &Value) -> Value {
        tools::new_row(input)
    }

    fn random_kinds(&self) -> Vec<Button> {
        tools::random_kinds()
    }

    fn tools(&self, input: &Value) -> Vec<Button> {
        tools::tools(input)
    }

    fn use_tool(&self, tool: &str, _subject: &Value, scene: &mut Scene, dice: &mut Dice) {
        tools::apply(tool, scene, dice);
    }
}
