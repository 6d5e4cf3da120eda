//! What was found in the user's Python, in one line, with the menus that correct it.

use crate::page::action::{Change, Job};
use crate::page::python::{code_reading, correct};
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Button, Menu, Select, SelectOption, emphasised};
use faultline_core::python::CorrectionMenu;
use faultline_scene::{Scene, Task};
use yew::prelude::*;

pub fn reading(document: &Document, sender: &Sender) -> Option<Html> {
    let (scene, reading) = (document.scene(), code_reading(document)?);
    let task = scene.open_task();
    let is_offered = |menu: &&CorrectionMenu| task.is_none() || task == Some(Task::Write) && menu.is_about_the_code();
    let menus: Vec<Html> = reading.menus.iter().filter(is_offered).map(|menu| choice(menu, scene, sender)).collect();
    Some(html! {
        <section class="code-reading" aria-label="What was found">
            <p>{ emphasised(&reading.sentence) }</p>
            if let Some(question) = &reading.question { <p class="question">{ question }</p> }
            <div class="tools">
                if !menus.is_empty() {
                    <Menu
                        class="corrections"
                        label={if reading.question.is_some() { "Choose" } else { "Correct this" }}
                    >
                        { menus }
                    </Menu>
                }
                if let Some((label, input)) = reading.fitting_input.clone().filter(|_| task.is_none()) {
                    <Button class="link" {label} onclick={sender.click(Change::FittingInput(input))} />
                } else if reading.has_own_example && task.is_none() {
                    <Button
                        class="link"
                        label="Step through your own example"
                        onclick={sender.click(Job::OwnExample(scene.clone()))}
                    />
                }
            </div>
        </section>
    })
}

fn choice(menu: &CorrectionMenu, scene: &Scene, sender: &Sender) -> Html {
    let options: Vec<_> =
        menu.options.iter().enumerate().map(|(index, (label, _))| SelectOption::new(index, label)).collect();
    let (corrections, scene) = (menu.options.clone(), scene.clone());
    let oninput = sender.input(move |index| correct(&scene, &corrections.get(index.parse::<usize>().ok()?)?.1));
    html! {
        <label>
            { &menu.label }
            <Select name={menu.label.clone()} {options} chosen={menu.chosen.to_string()} {oninput} />
        </label>
    }
}
