//! Setting an exercise, which is a sheet whose one question is generated from a seed.

use super::CAVEAT;
use super::fields::{Fields, set_field};
use crate::page::action::Navigation;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Button, Copyable, Select, SelectOption, TextField, note};
use faultline_base::Draft;
use faultline_scene::LabId;
use faultline_scene::link;
use faultline_scene::{Exercise, Task};
use faultline_service::classroom::sheet::links::exercise_for_a_class;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lab: LabId,
    /// The convention of the open input, which the exercise is set in.
    pub convention: Draft,
    pub fields: Fields,
    pub sender: Sender<Navigation>,
}

#[component]
pub fn SetExercise(Props { lab, convention, fields, sender }: &Props) -> Html {
    let task = Task::FROM_A_SEED.into_iter().find(|task| task.name() == fields.task).unwrap_or(Task::Predict);
    let exercise = |seed| exercise_for_a_class(Exercise { lab: *lab, task, seed, convention: convention.clone() });
    let seed = Exercise::seed_from(&fields.seed);
    let address = browser::address_with(&link::write(&exercise(seed.clone())));
    let own_seed = seed.unwrap_or_else(|| (js_sys::Math::random() * 9_000.0 + 1_000.0).floor().to_string().into());
    let options = Vec::from(Task::FROM_A_SEED.map(|task| SelectOption::new(task.name(), task.title())));
    html! {
        <>
            <div class="tools">
                <Select
                    name="Kind of exercise"
                    {options}
                    chosen={task.name().to_string()}
                    oninput={set_field(fields, |fields| &mut fields.task)}
                />
                <TextField
                    name="Seed"
                    placeholder="Seed (optional)"
                    value={fields.seed.clone()}
                    oninput={set_field(fields, |fields| &mut fields.seed)}
                />
                <Button
                    class="primary"
                    label="Start"
                    onclick={sender.click(Navigation::Visit(exercise(Some(own_seed)).into()))}
                />
            </div>
            <p>{ task.instructions() }</p>
            <h3>{ "The link for a class" }</h3>
            <Copyable name="Exercise link" text={address} />
            { note(&format!("With a seed, everyone gets the same exercise. Without one, each student’s name gives them their own. {CAVEAT}")) }
        </>
    }
}
