//! What a main area of the page is given: the stage, the board of a Rust program, or the side panel.

use crate::page::layout::Layout;
use crate::page::session::Document;
use crate::page::state::State;
use crate::ui::files::Opener;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct AreaProps {
    pub layout: Layout,
    pub state: Shared<State>,
    pub document: Shared<Document>,
    pub sender: Sender,
    pub opener: Opener,
}
