//! The choice between a program's check and its run, and of the test that is run.

use crate::page::action::Change;
use crate::page::running::{running_of, start_from, switch};
use crate::page::session::Document;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Select, SelectOption, nothing};
use faultline_core::run::Start;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender<Change>,
}

#[component]
pub fn RunChoice(Props { document, sender }: &Props) -> Html {
    let Some(running) = running_of(document.scene()) else { return nothing() };
    let is_on = document.scene().execution().is_some();
    let button = |label: &'static str, turns_on: bool| {
        let pressed = turns_on == is_on;
        let onclick = if pressed { Callback::noop() } else { sender.click(switch(document, running, turns_on)) };
        html! { <Button {label} {pressed} {onclick} /> }
    };
    html! {
        <div class="segmented run-choice" role="group" aria-label="What is shown">
            { button("Check it", false) }
            { button("Run it", true) }
        </div>
    }
}

/// The menu of what a run can start from, for a program with tests.
#[component]
pub fn StartChoice(Props { document, sender }: &Props) -> Html {
    let notes = document.runs.frame.as_ref().and_then(|frame| frame.summary.source.as_ref());
    let starts = notes.and_then(|notes| notes.starts.clone()).filter(|(starts, _)| starts != &[Start::Main]);
    let (Some(running), Some((starts, chosen))) = (running_of(document.scene()), starts) else { return nothing() };
    let option = |(index, start): (usize, &Start)| {
        SelectOption::new(index, if let Start::Test(name) = start { name } else { "main" })
    };
    let options: Vec<_> = starts.iter().enumerate().map(option).collect();
    let choose = move |index: String| Some(start_from(running, starts.get(index.parse::<usize>().ok()?)?));
    html! { <Select name="What to run" {options} chosen={chosen.to_string()} oninput={sender.input(choose)} /> }
}
