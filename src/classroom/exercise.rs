//! Exercises made from a seed. Hand-ins are marked by making theirs again, so what a seed gives must never change.

use crate::engine::edit::{Dice, Edit};
use crate::engine::form::known_keys;
use crate::engine::lab::Run;
use crate::engine::quiz::Quiz;
use crate::engine::rules::Rules;
use crate::engine::scene::choose;
use crate::engine::{Error, Name, Result, Scene, Value, map};
use crate::labs;
use crate::page::activity::TASKS;
use crate::page::stage::Outcome;

const TRIES: u64 = 2_000;
const QUESTIONS: std::ops::RangeInclusive<usize> = 2..=14;

/// For each lab: the tools that make its inputs, and the wrong rules on offer.
const MATERIAL: [(&[&str], &[&str]); 3] = [
    (&["random"], &["bug", "failed-fix", "one-age", "older-ages", "at-target", "divide-first"]),
    (&["random-up", "random-down"], &["bug", "failed-fix", "swap-once", "half-parent", "left-child"]),
    (&["random"], &["bug", "failed-fix", "two-passes"]),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Predict,
    Break,
    Repair,
}

pub struct Exercise {
    pub task: Task,
    pub scene: Scene,
}

/// Case and spacing are ignored, since seeds are often names.
pub fn folded(seed: &str) -> String {
    seed.split_whitespace().collect::<String>().to_lowercase()
}

/// FNV-1a, which is the same on every machine.
fn hash(seed: &str) -> u64 {
    folded(seed)
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

pub fn quizzes(run: &dyn Run) -> Vec<(usize, Quiz)> {
    (0..run.outline().last).filter_map(|step| Some((step, run.quiz(step)?))).collect()
}

impl Exercise {
    /// From `{lab, task, seed}`.
    pub fn make(order: &Value) -> Result<Self> {
        known_keys(order, &["lab", "task", "seed"], "the exercise")?;
        let lab = labs::find(order.get("lab").text().unwrap_or_default())?;
        let task =
            [Task::Predict, Task::Break, Task::Repair][choose(order.get("task"), &TASKS.map(|task| task.0), "task")?];
        let seed = match Name::read(order.get("seed")).map_err(|error| error.within("seed"))? {
            Name::Number(number) => hash(&number.to_string()),
            Name::Text(text) => hash(&text),
        };
        let (tools, presets) = MATERIAL[labs::index_of(lab)];
        let preset = |name| lab.about().preset(name).map_or_else(Rules::correct, Rules::Preset);
        // A prediction is worth making where the bug or the failed fix would go wrong.
        let wrong = preset(Dice::new(seed).pick(if task == Task::Predict { &presets[..2] } else { presets }));
        for attempt in 0..TRIES {
            let mut scene = Scene::new(lab, map! {});
            Edit::Tool(tools[attempt as usize % tools.len()], Value::Null)
                .apply(&mut scene, seed.wrapping_add(attempt));
            let fails = Outcome::of(&*scene.run(&wrong)?).fails();
            let suits = match task {
                Task::Predict => fails && QUESTIONS.contains(&quizzes(&*scene.run(&scene.rules)?).len()),
                Task::Break => !fails,
                Task::Repair => fails,
            };
            if suits {
                if task != Task::Predict {
                    // As the student's own rules, so that no name gives the fault away.
                    scene.rules = wrong.rewritten(lab.about(), "", "");
                    scene.step = scene.run(&scene.rules)?.outline().last;
                }
                return Ok(Self { task, scene });
            }
        }
        Err(Error::invalid("seed: no exercise comes of this seed; try another"))
    }

    pub fn to_value(&self) -> Value {
        let instructions = match self.task {
            Task::Predict => {
                "The run stops before each decision. Say what happens next, in the picture or with the buttons under it. Your first answer counts."
            }
            Task::Break => {
                "One condition in this code is wrong, but this input does not show it. Change the input until a check is broken at the last step."
            }
            Task::Repair => {
                "One condition in this code is wrong, and this input shows it. Rewrite the condition so that the code is right for every input."
            }
        };
        map! { "instructions": instructions, "scene": self.scene.to_value() }
    }
}
