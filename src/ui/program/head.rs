//! The switch between a program's views, and the line under it.

use crate::page::action::Change;
use crate::page::layout::Layout;
use crate::page::program::running::{running_of, start_from};
use crate::page::program::views::{last_notes, switch, wrong_code_notice};
use crate::page::session::Document;
use crate::page::state::State;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Button, Select, SelectOption};
use faultline_core::code::Code;
use faultline_core::run::Start;
use faultline_scene::Perspective;
use yew::prelude::*;

pub fn head(layout: &Layout, state: &State, document: &Document, sender: &Sender) -> Html {
    let button = |view: Perspective| {
        let pressed = layout.perspective == Some(view);
        let onclick = if pressed { Callback::noop() } else { sender.click(switch(document, view)) };
        html! { <Button label={view.label()} {pressed} {onclick} /> }
    };
    let notice = wrong_code_notice(document.scene()).filter(|_| !layout.offers_code_choice);
    let is_running = layout.perspective == Some(Perspective::Running);
    let [_, subline] = state.headline();
    html! {
        <>
            <div class="segmented view-choice" role="group" aria-label="What is shown">
                { Perspective::ALL.into_iter().map(button).collect::<Html>() }
            </div>
            if is_running || notice.is_some() {
                <div class={if notice.is_some() { "subline watch of-a-view" } else { "subline of-a-view" }}>
                    <p>
                        if let Some(notice) = &notice { <strong>{ notice }</strong>{ " " } }
                        if is_running { { subline } } else { { "The lanes and the verdict follow that code." } }
                    </p>
                    if notice.is_some() {
                        <Button
                            class="link"
                            label="Use the correct checker"
                            onclick={sender.click(Change::Code(Code::correct()))}
                        />
                    }
                    { start_choice(document, sender) }
                </div>
            }
        </>
    }
}

/// The menu of what a run can start from, for a program with tests.
fn start_choice(document: &Document, sender: &Sender) -> Html {
    let starts =
        last_notes(document).and_then(|notes| notes.starts.clone()).filter(|(starts, _)| starts != &[Start::Main]);
    let (Some(running), Some((starts, chosen))) = (running_of(document.scene()), starts) else {
        return Html::default();
    };
    let option = |(index, start): (usize, &Start)| {
        SelectOption::new(index, if let Start::Test(name) = start { name } else { "main" })
    };
    let options: Vec<_> = starts.iter().enumerate().map(option).collect();
    let choose = move |index: String| Some(start_from(running, starts.get(index.parse::<usize>().ok()?)?));
    html! { <Select name="What to run" {options} chosen={chosen.to_string()} oninput={sender.input(choose)} /> }
}
