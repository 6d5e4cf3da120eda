use crate::page::action::{Change, Editing};
use crate::page::session::{Document, EditorMode};
use crate::ui::files::{Opener, Source};
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Menu, TextField, chooser, term};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender<Editing>,
    pub opener: Opener,
}

/// The other ways to an input, at the foot of the panel. Random repeats the kind that was chosen last.
#[component]
pub fn InputLinks(Props { document, sender, opener }: &Props) -> Html {
    let last_kind = use_state(|| 0);
    let is_a_script = document.editor_mode() == EditorMode::Script;
    let generators = document.editor().generators();
    let sample =
        document.work.lab.log_viewer().map(|log| log.sample()).filter(|_| document.scene().open_task().is_none());
    let make = |kind: usize| {
        let (last_kind, make) = (last_kind.setter(), sender.click(Change::Random(generators[kind].button().edit)));
        Callback::from(move |event| {
            last_kind.set(kind);
            make.emit(event);
        })
    };
    // The list of operations and a script have many controls of their own, so under them Random is only a menu.
    let is_simple = document.shows_operations() || is_a_script;
    let (other_label, other_editor) = match document.editor_mode() {
        EditorMode::Table => ("Text", EditorMode::Text),
        EditorMode::Text | EditorMode::Program | EditorMode::Script => ("Table", EditorMode::Table),
    };
    let set_seed = sender.input(|seed| Some(Editing::Seed(seed.parse::<u32>().unwrap_or(0).into())));
    html! {
        <>
            <div class="random">
                if !is_simple {
                    <Button class="link" label="Random" onclick={make((*last_kind).min(generators.len() - 1))} />
                }
                <Menu
                    class="upward rightward"
                    label={if is_simple { "Random" } else { "" }}
                    name={(!is_simple).then_some("Kinds of random input")}
                >
                    for (kind, generator) in generators.iter().enumerate() {
                        <Button label={generator.label} onclick={make(kind)} />
                    }
                    <div class="setting apart">
                        { term("Next seed", "The same seed gives the same input, on every machine.") }
                        <TextField name="Next seed" value={document.seed.to_string()} oninput={set_seed} />
                    </div>
                </Menu>
            </div>
            if document.scene().open_task().is_none() { { chooser("Open file") } }
            if !is_a_script {
                <Button
                    class="link"
                    label={other_label}
                    is_off={!document.work.fits_the_table()}
                    onclick={sender.click(Editing::SwitchEditor(other_editor))}
                />
            } else if let Some(sample) = sample {
                <Button class="link" label="Sample log" onclick={opener.reform(move |_| Source::Text(sample.into()))} />
            }
        </>
    }
}
