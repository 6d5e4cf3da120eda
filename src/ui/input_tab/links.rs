use crate::page::action::{Change, Editing, Job};
use crate::page::session::{Document, EditorMode};
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Menu, TextField, term};
use faultline_scene::Task;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender,
}

/// The menu of the other ways to an input, at the foot of the panel. Once a random input has been made, a button beside
/// the menu makes another of the same kind.
#[component]
pub fn InputLinks(Props { document, sender }: &Props) -> Html {
    let (scene, mode) = (document.scene(), document.editor_mode());
    let generators = document.editor().generators();
    let last_kind = use_state(|| None);
    let make = |kind: usize| {
        let (last_kind, make) = (last_kind.setter(), sender.click(Change::Random(generators[kind].button().edit)));
        let lab = scene.lab;
        Callback::from(move |event| {
            last_kind.set(Some((lab, kind)));
            make.emit(event);
        })
    };
    let (other_label, other_editor) =
        if mode == EditorMode::Table { ("Text", EditorMode::Text) } else { ("Table", EditorMode::Table) };
    let has_tools = scene.open_task().is_none_or(Task::frees_the_input) && !document.shows_operations();
    let tools = document.editor().tools().iter().filter(|tool| has_tools && !tool.is_prominent);
    let set_seed = sender.input(|seed| Some(Editing::Seed(seed.parse::<u32>().unwrap_or(0).into())));
    let choose_a_file = |_| _ = browser::find(".panel-foot .chooser input").map(|chooser| chooser.click());
    html! {
        <>
            <Menu class="more-inputs upward rightward" label="More inputs">
                if scene.open_task().is_none() {
                    <Button label="Open a file" onclick={choose_a_file} />
                    if document.work.lab.log_viewer().is_some() {
                        <Button label="Sample log" onclick={sender.click(Job::OpenSample(scene.lab))} />
                    }
                }
                if mode != EditorMode::Script {
                    <Button
                        label={other_label}
                        is_off={!document.work.fits_the_table()}
                        onclick={sender.click(Editing::SwitchEditor(other_editor))}
                    />
                }
                for tool in tools.filter(|tool| (tool.is_offered)(&scene.input)).map(|tool| tool.button()) {
                    <Button label={tool.label} onclick={sender.click(tool.edit)} />
                }
                <p class="menu-heading apart">{ "A random input" }</p>
                for (kind, generator) in generators.iter().enumerate() {
                    <Button label={generator.label} onclick={make(kind)} />
                }
                <div class="setting">
                    { term("Next seed", "The same seed gives the same input, on every machine.") }
                    <TextField name="Next seed" value={document.seed.to_string()} oninput={set_seed} />
                </div>
            </Menu>
            if let Some((_, kind)) = last_kind.filter(|(lab, _)| *lab == scene.lab) {
                <Button class="link" label="Random" onclick={make(kind)} />
            }
            // The menu is gone by the time that a file has been chosen, so the field stands outside it.
            if scene.open_task().is_none() {
                <span class="chooser" hidden=true><input type="file" multiple=true aria-label="Open file" /></span>
            }
        </>
    }
}
