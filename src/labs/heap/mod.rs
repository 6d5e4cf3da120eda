//! Erasing any record from a binary heap, and scripts of heap operations.

mod algorithm;
mod audit;
mod conditions;
mod examples;
mod input;
mod journal;
mod narration;
mod picture;
mod quiz;
mod run;
mod space;
mod tools;

pub use space::Erases;

use crate::engine::drawing::FIND;
use crate::engine::edit::{Button, Dice};
use crate::engine::form::Form;
use crate::engine::lab::{About, Lab, Run};
use crate::engine::rules::{Program, Rules};
use crate::engine::trace::Recorder;
use crate::engine::{Result, Scene, Value};
use input::Input;
use run::Repaired;

static ABOUT: About = About {
    id: "heap",
    title: "Heap erase",
    teaser: "Cancel a timer in the middle of a priority queue. Repair the heap the wrong way, and another timer fires late.",
    intro: "A heap keeps its smallest key on top, as a queue of timers must. To cancel one, the last record fills \
            its slot. Should that record then move up or down?",
    reality: "The ties are those of Java’s PriorityQueue, which ends with the same slots; it tries down first, and \
              goes up if nothing moved. Go and libuv also take the left child on a tie, while libevent and Linux \
              take the right. Many libraries shift records into the hole rather than swapping them.",
    credit: "FA-40811",
    conditions: &conditions::SLOTS,
    presets: &conditions::PRESETS,
    strategies: &[],
    examples: &examples::EXAMPLES,
    fields: &input::FIELDS,
    view_options: &[&picture::SHOW, &picture::TOP, &FIND],
};

pub struct HeapErase;

impl Lab for HeapErase {
    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn form(&self, input: &Value) -> &'static Form {
        input::form(input)
    }

    fn validate(&self, input: &Value) -> Result<Vec<String>> {
        run::validate(input, Rules::correct().compile(&ABOUT)?).map(|()| Vec::new())
    }

    fn solve(&self, scene: &Scene, program: &Program) -> Result<Value> {
        let run = Repaired::new(Input::read(&scene.input)?, program.clone(), Recorder::counting());
        run.refusal.clone().map_or(Ok(()), Err)?;
        run.trace.outline.finished()?;
        Ok(run.output())
    }

    fn run(&self, scene: &Scene, program: Program) -> Result<Box<dyn Run>> {
        let run = Repaired::new(Input::read(&scene.input)?, program, Recorder::new());
        if run.refusal.is_some() {
            // If the script is sound, the wrong rules popped the wrong record: that is a fault to be seen.
            self.validate(&scene.input)?;
        }
        Ok(Box::new(run))
    }

    fn new_row(&self, field: &str, input: &Value) -> Value {
        tools::new_row(field, input)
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
