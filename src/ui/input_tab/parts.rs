//! The parts of the Input tab that a heap's first screen does not have, and that are therefore fetched on demand.

use super::file::OpenedFile;
use super::rows::TableEditor;
use super::settings::SettingFields;
use super::slider::SettingSlider;
use crate::page::action::Change;
use crate::page::session::Document;
use crate::ui::files::Opener;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{SideTableView, nothing};
use faultline_core::run::SideTable;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum InputPart {
    /// The file that is open, and the listing that came with it.
    File,
    /// The settings and the tables.
    Fields,
    /// The sliders of “Tune it”, above tables that cannot be edited.
    Sliders,
}

pub fn render(part: InputPart, document: &Shared<Document>, sender: &Sender, opener: &Opener) -> Html {
    match part {
        InputPart::File => html! {
            <>
                { nothing() }
                <OpenedFile document={document.clone()} sender={sender.only()} opener={opener.clone()} />
                for table in sources(document).cloned() { <SideTableView {table} sender={sender.only()} /> }
            </>
        },
        // Settings come first, so that a long table cannot push them out of sight.
        InputPart::Fields => html! {
            <><SettingFields document={document.clone()} sender={sender.only()} />{ tables(document, sender.only()) }</>
        },
        InputPart::Sliders => html! {
            <>
                for index in 0..document.editor().sliders().len() {
                    <SettingSlider document={document.clone()} {index} has_field=true sender={sender.only()} />
                }
                <fieldset disabled=true>{ tables(document, sender.only()) }</fieldset>
            </>
        },
    }
}

/// Tells whether `InputPart::File` has something to show. A link may hold what was read from a file, without that file.
pub fn has_a_file(document: &Document) -> bool {
    let (work, scene) = (&document.work, document.scene());
    work.file.is_some()
        || work.lab.log_viewer().is_some_and(|log| log.caveat(&scene.recorded).is_some())
        || document.editor().attachment_label(&scene.view).is_some()
        || sources(document).next().is_some()
}

/// A dump's listing stays through an edit that is not valid yet, so that the editor under it does not jump.
fn sources(document: &Document) -> impl Iterator<Item = &SideTable> {
    let scene = document.scene();
    let stays = document.editor().attachment_label(&scene.view).is_some() || document.current_frame().is_some();
    document.runs.frame.iter().flat_map(|frame| &frame.side_tables).filter(move |table| table.is_source && stays)
}

fn tables(document: &Shared<Document>, sender: Sender<Change>) -> Html {
    html! {
        for field in document.scene().schema().iter().copied().filter(|field| field.rows().is_some()) {
            <TableEditor document={document.clone()} {field} sender={sender.clone()} />
        }
    }
}
