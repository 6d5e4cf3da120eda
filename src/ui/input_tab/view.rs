use super::convention::conventions;
use super::examples::examples;
use super::file::OpenedFile;
use super::forms::forms;
use super::messages::Messages;
use super::rows::TableEditor;
use super::settings::SettingFields;
use super::slider::SettingSlider;
use super::text_view::TextView;
use crate::page::action::{Change, Editing};
use crate::page::session::{Document, EditorMode};
use crate::ui::files::Opener;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, SideTableView};
use faultline_base::Error;
use faultline_core::run::SideTable;
use faultline_scene::Task;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender,
    pub opener: Opener,
    /// The editor of a script, which is fetched with its lab.
    pub script_editor: Html,
}

#[component]
pub fn InputTab(Props { document, sender, opener, script_editor }: &Props) -> Html {
    let task = document.scene().open_task();
    let is_locked = task == Some(Task::Predict);
    let editor = document.editor_mode();
    let has_operations = document.shows_operations();
    html! {
        <section class={classes!("input", (editor == EditorMode::Script).then_some("of-a-script"))} aria-label="Input">
            <div class="scrolling" tabindex={is_locked.then_some("0")}>
                if task.is_none() { { forms(document, sender) } }
                if !is_locked { { examples(document, &sender.only()) } }
                <OpenedFile document={document.clone()} sender={sender.only()} opener={opener.clone()} />
                for table in sources(document).cloned() { <SideTableView {table} sender={sender.only()} /> }
                if task == Some(Task::Tune) {
                    for index in 0..document.editor().sliders().len() {
                        <SettingSlider document={document.clone()} {index} has_field=true sender={sender.only()} />
                    }
                    <fieldset disabled=true>{ tables(document, sender.only()) }</fieldset>
                } else if editor == EditorMode::Script {
                    { script_editor.clone() }
                } else if has_operations || (editor == EditorMode::Text && !is_locked) {
                    <TextView document={document.clone()} {is_locked} sender={sender.only()} opener={opener.clone()} />
                } else {
                    <fieldset disabled={is_locked}>{ fields(document, sender.only()) }</fieldset>
                }
                if task.is_none_or(Task::frees_the_input) && !has_operations && editor != EditorMode::Script {
                    { tools(document, sender.only()) }
                }
                if task.is_none() { { conventions(document.scene(), sender.only()) } }
            </div>
            <Messages document={document.clone()} sender={sender.clone()} opener={opener.clone()} />
        </section>
    }
}

/// A dump's listing stays through an edit that is not valid yet, so that the editor under it does not jump.
fn sources(document: &Document) -> impl Iterator<Item = &SideTable> {
    let scene = document.scene();
    let stays = document.editor().attachment_label(&scene.view).is_some() || document.current_frame().is_some();
    document.runs.frame.iter().flat_map(|frame| &frame.side_tables).filter(move |table| table.is_source && stays)
}

/// Settings come first, so that a long table cannot push them out of sight.
fn fields(document: &Shared<Document>, sender: Sender<Editing>) -> Html {
    html! {
        <><SettingFields document={document.clone()} sender={sender.clone()} />{ tables(document, sender.only()) }</>
    }
}

fn tables(document: &Shared<Document>, sender: Sender<Change>) -> Html {
    html! {
        for field in document.scene().schema().iter().copied().filter(|field| field.rows().is_some()) {
            <TableEditor document={document.clone()} {field} sender={sender.clone()} />
        }
    }
}

/// A tool that would mend the error is left out here, because it stands beside the error.
fn tools(document: &Document, sender: Sender<Change>) -> Html {
    let (scene, remedy) = (document.scene(), document.runs.problem.as_ref().and_then(Error::remedy));
    let offered = document.editor().tools().iter().filter(|tool| (tool.is_offered)(&scene.input));
    html! {
        <div class="tools">
            for tool in offered.map(|tool| tool.button()).filter(|tool| Some(tool) != remedy) {
                <Button label={tool.label} onclick={sender.click(tool.edit)} />
            }
        </div>
    }
}
