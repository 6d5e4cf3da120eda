//! Switching between a program's views, and the words above each.

use crate::page::action::Change;
use crate::page::session::Document;
use faultline_base::Edit;
use faultline_core::code::Code;
use faultline_core::run::SourceNotes;
use faultline_scene::{LAST_STEP, Perspective, Scene};

/// Gives what the last good frame says of the program, even while the text has moved on.
pub fn last_notes(document: &Document) -> Option<&SourceNotes> {
    document.runs.frame.as_ref()?.summary.source.as_ref()
}

/// Gives the change that shows another view. A rejected program's run opens where it ends, and all else at its start.
pub fn switch(document: &Document, to: Perspective) -> Change {
    let is_rejected = last_notes(document).is_some_and(|notes| notes.is_rejected);
    let mut edits = document.scene().source().map(|source| to.edits(source)).unwrap_or_default();
    edits.push(Edit::Seek(if to == Perspective::Running && is_rejected { LAST_STEP } else { 0 }));
    Change::Edit(Edit::All(edits))
}

/// Gives the title of the stage and the line under it, if the program is being run.
pub fn headline_of_a_run(document: &Document) -> Option<[String; 2]> {
    document.scene().execution()?;
    let words = match last_notes(document).filter(|notes| notes.is_rejected) {
        None => ["What happens in memory?", "Each step runs one line. An arrow is a pointer."],
        Some(notes) if notes.marks.is_empty() => ["What goes wrong?", "It has wrongly accepted this program."],
        Some(_) => ["What would go wrong?", "The compiler refuses this program. Here it runs anyway."],
    };
    Some(words.map(String::from))
}

/// Says that other code than the correct one checks the program, for the views in which that code is not chosen.
pub fn wrong_code_notice(scene: &Scene) -> Option<String> {
    let label = scene.code_template().label(&scene.code);
    (scene.code != Code::correct()).then(|| format!("The checker is set to “{label}”."))
}
