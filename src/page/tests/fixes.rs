//! Applying a fix to a rejected program.

use super::sheets::program_link;
use super::support::{opened, settle};
use crate::page::action::{Change, Editing};
use crate::page::program::fixes::{applying, fixes_request};
use crate::page::program::views::switch;
use faultline_scene::Perspective;

#[test]
fn undo_takes_back_a_fix_and_keeps_what_was_typed_before_it() {
    let (mut state, typed) = (opened(&program_link("let a = 1;")), "let n = 1;\nn += 1;");
    assert_eq!(fixes_request(state.document().unwrap()), None);
    state.apply(Change::Text(typed.into()));
    assert_eq!(fixes_request(state.document().unwrap()), None, "only the borrows come with fixes");
    state.apply(switch(state.document().unwrap(), Perspective::Borrows));
    settle(&mut state);

    let document = state.document().unwrap();
    let fixes = state.jobs.answers.fixes(&fixes_request(document).unwrap()).unwrap().unwrap();
    state.apply(applying(document, &fixes[0]).unwrap());
    assert_eq!(state.document().unwrap().text().as_deref(), Some("let mut n = 1;\nn += 1;"));
    state.apply(Editing::Undo);
    assert_eq!(state.document().unwrap().text().as_deref(), Some(typed));
}
