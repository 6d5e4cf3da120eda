use super::cell::cell;
use super::file::OpenedFile;
use super::messages::Messages;
use super::rows::Table;
use super::text_view::TextView;
use crate::base::{Error, Place};
use crate::draft::{Field, FieldShape};
use crate::engine::ExampleKind;
use crate::formats::examples::example_scenes;
use crate::page::action::Change;
use crate::page::workspace::{Document, EditorMode};
use crate::run::SideTable;
use crate::scene::{Scene, Task};
use crate::ui::files::Opener;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Select, SelectOption, SideTableView, term};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub sender: Sender,
    pub opener: Opener,
}

#[component]
pub fn InputTab(Props { document, sender, opener }: &Props) -> Html {
    let task = document.scene().open_task();
    let is_locked = task == Some(Task::Predict);
    html! {
        <section class="input" aria-label="Input">
            <div class="scrolling" tabindex={is_locked.then_some("0")}>
                if task.is_none() {
                    { examples(document.scene(), sender.only()) }
                }
                <OpenedFile document={document.clone()} sender={sender.only()} opener={opener.clone()} />
                for table in sources(document).cloned() {
                    <SideTableView {table} sender={sender.only()} />
                }
                if document.work.editor == EditorMode::Table || is_locked {
                    <fieldset disabled={is_locked}>{ fields(document, sender.only()) }</fieldset>
                } else {
                    <TextView document={document.clone()} sender={sender.only()} opener={opener.clone()} />
                }
                if !is_locked {
                    { tools(document, sender.only()) }
                }
            </div>
            <Messages document={document.clone()} sender={sender.only()} opener={opener.clone()} />
        </section>
    }
}

/// A dump's listing stays through an edit that is not valid yet, so that the editor under it does not jump.
fn sources(document: &Document) -> impl Iterator<Item = &SideTable> {
    let scene = document.scene();
    let stays = (scene.about().files.attachment_label)(&scene.view).is_some() || document.current_frame().is_some();
    document.runs.frame.iter().flat_map(|frame| &frame.side_tables).filter(move |table| table.is_source && stays)
}

fn examples(scene: &Scene, sender: Sender<Change>) -> Html {
    let group = |kind| match kind {
        ExampleKind::Story => "Stories",
        ExampleKind::Reference => "Tests that came with the bug",
        ExampleKind::Further => "Further tests",
    };
    let examples = scene.about().examples.iter().enumerate();
    let options: Vec<_> = examples
        .map(|(index, one)| SelectOption { group: group(one.kind), ..SelectOption::new(index, one.name) })
        .collect();
    let chosen = example_scenes(scene.lab).iter().position(|example| example.input == scene.input);
    html! {
        <div class="part">
            <h2>{ "Example" }</h2>
            <Select name="Example" {options} chosen={chosen.map(|index| index.to_string()).unwrap_or_default()}
                placeholder="Your own input" oninput={sender.input(|index| index.parse().ok().map(Change::Example))} />
        </div>
    }
}

fn fields(document: &Shared<Document>, sender: Sender<Change>) -> Html {
    let view = |&field: &&'static Field| match field.shape {
        FieldShape::List(_) | FieldShape::Rows(_) => {
            html! { <Table document={document.clone()} {field} sender={sender.clone()} /> }
        }
        FieldShape::Single(_) => html! {
            <div class="setting">
                { term(field.label, field.help) }
                { cell(document, field, Place::field(field.key), field.label.into(), &sender) }
            </div>
        },
        FieldShape::Choice | FieldShape::Groups => Html::default(),
    };
    // Settings come first, so that a long table cannot push them out of sight.
    let (form, is_setting) = (document.scene().form(), |field: &&&Field| field.is_parameter());
    form.iter().filter(is_setting).chain(form.iter().filter(|field| !is_setting(field))).map(view).collect()
}

/// A tool that would mend the error stands beside that instead.
fn tools(document: &Document, sender: Sender<Change>) -> Html {
    let (scene, remedy) = (document.scene(), document.runs.problem.as_ref().and_then(Error::remedy));
    let offered = scene.about().editor.tools.iter().filter(|tool| (tool.is_offered)(&scene.input));
    html! {
        <div class="tools">
            for tool in offered.map(|tool| tool.button()).filter(|tool| Some(tool) != remedy) {
                <Button label={tool.label} onclick={sender.click(tool.edit)} />
            }
        </div>
    }
}
