//! A program on the stage: its editor with the picture in its margin, the switch between its views, its tools, and the
//! panel with its errors and fixes. `on_demand.rs` fetches all of this with the lab that has programs.

mod board;
mod editor;
mod fixes;
mod head;
mod permissions;
mod tools;
mod verdict;

use super::files::Opener;
use super::sender::Sender;
use super::shared::Shared;
use super::widgets::nothing;
use crate::page::layout::Layout;
use crate::page::state::State;
use yew::prelude::*;

/// The places on the page that show something of a program.
#[derive(Clone, Copy, PartialEq)]
pub enum ProgramPart {
    Head,
    Board,
    /// The tools as the Input tab has them.
    Tools,
    Verdict,
}

pub fn render(part: ProgramPart, state: Shared<State>, sender: Sender, opener: Opener) -> Html {
    let Some(document) = state.session.shared_document().map(Shared) else { return nothing() };
    let layout = Layout::of(&state, &document);
    match part {
        ProgramPart::Head => head::head(&layout, &state, &document, &sender),
        ProgramPart::Board => html! { <board::ProgramBoard {layout} {state} {document} {sender} {opener} /> },
        ProgramPart::Tools => tools::in_the_tab(&document, &sender, &opener),
        ProgramPart::Verdict => verdict::panel(&state, &document, &sender, &opener),
    }
}
