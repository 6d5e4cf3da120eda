//! Setting an exercise, which is a sheet whose one question is generated from a seed.

use super::CAVEAT;
use crate::page::action::Navigation;
use crate::page::session::Document;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Copyable, Select, SelectOption, TextField, note};
use faultline_scene::link;
use faultline_scene::{Exercise, Task};
use faultline_service::classroom::sheet::links::exercise_for_a_class;
use yew::prelude::*;

const TASK: &str = "Kind of exercise";
const SEED: &str = "Seed";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender,
}

/// The exercise is set in the lab and the convention of the open input.
#[component]
pub fn SetExercise(Props { document, sender }: &Props) -> Html {
    let scene = document.scene();
    let task = Task::FROM_A_SEED.into_iter().find(|task| task.name() == document.field(TASK)).unwrap_or(Task::Predict);
    let exercise = |seed| exercise_for_a_class(Exercise { lab: scene.lab, task, seed, convention: scene.convention() });
    let seed = Exercise::seed_from(document.field(SEED));
    let address = browser::address_with(&link::write(&exercise(seed.clone())));
    let own_seed = seed.unwrap_or_else(|| (js_sys::Math::random() * 9_000.0 + 1_000.0).floor().to_string().into());
    let options = Vec::from(Task::FROM_A_SEED.map(|task| SelectOption::new(task.name(), task.title())));
    html! {
        <>
            <div class="tools">
                <Select name={TASK} {options} chosen={task.name().to_string()} oninput={sender.field(TASK)} />
                <TextField
                    name={SEED}
                    placeholder="Seed (optional)"
                    value={document.field(SEED).to_string()}
                    oninput={sender.field(SEED)}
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
