use super::convention::conventions;
use super::file::OpenedFile;
use super::messages::Messages;
use super::rows::Table;
use super::settings::Settings;
use super::simple_view::SimpleView;
use super::slider::SettingSlider;
use super::source_view::{SourceView, forms};
use super::text_view::{TextView, editors};
use crate::page::action::Change;
use crate::page::workspace::{Document, EditorMode};
use crate::ui::files::Opener;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Select, SelectOption, SideTableView};
use faultline_base::Error;
use faultline_core::lab::ExampleKind;
use faultline_core::run::SideTable;
use faultline_scene::examples::example_in;
use faultline_scene::{Scene, Task};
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
    let (is_locked, editor) = (task == Some(Task::Predict), document.work.editor);
    html! {
        <section class="input" aria-label="Input">
            <div class="scrolling" tabindex={is_locked.then_some("0")}>
                if task.is_none() { { examples(document.scene(), sender.only()) }{ forms(document, &sender.only()) } }
                <OpenedFile document={document.clone()} sender={sender.only()} opener={opener.clone()} />
                for table in sources(document).cloned() { <SideTableView {table} sender={sender.only()} /> }
                if task == Some(Task::Tune) {
                    for index in 0..document.editor().sliders().len() {
                        <SettingSlider document={document.clone()} {index} has_field=true sender={sender.only()} />
                    }
                    <fieldset disabled=true>{ tables(document, sender.only()) }</fieldset>
                } else if editor == EditorMode::Source {
                    <SourceView document={document.clone()} {is_locked} sender={sender.only()} opener={opener.clone()} />
                } else if editor == EditorMode::Simple {
                    <SimpleView document={document.clone()} {is_locked} sender={sender.only()} opener={opener.clone()} />
                } else if editor == EditorMode::Table || is_locked {
                    if !is_locked && document.editor().simple().is_some() { { editors(document, &sender.only()) } }
                    <fieldset disabled={is_locked}>{ fields(document, sender.only()) }</fieldset>
                } else {
                    <TextView document={document.clone()} sender={sender.only()} opener={opener.clone()} />
                }
                if task.is_none_or(Task::frees_the_input) && !matches!(editor, EditorMode::Simple | EditorMode::Source) {
                    { tools(document, sender.only()) }
                }
                if task.is_none() && matches!(editor, EditorMode::Simple | EditorMode::Table) {
                    { conventions(document.scene(), sender.only()) }
                }
            </div>
            <Messages document={document.clone()} sender={sender.only()} opener={opener.clone()} />
        </section>
    }
}

/// A dump's listing stays through an edit that is not valid yet, so that the editor under it does not jump.
fn sources(document: &Document) -> impl Iterator<Item = &SideTable> {
    let scene = document.scene();
    let stays = document.editor().attachment_label(&scene.view).is_some() || document.current_frame().is_some();
    document.runs.frame.iter().flat_map(|frame| &frame.side_tables).filter(move |table| table.is_source && stays)
}

fn examples(scene: &Scene, sender: Sender<Change>) -> Html {
    let group = |kind| match kind {
        ExampleKind::Source => "Programs",
        ExampleKind::Story => "Stories",
        ExampleKind::Reference => "Tests that came with the bug",
        ExampleKind::Further => "Further tests",
    };
    let (programs, others): (Vec<_>, Vec<_>) =
        scene.about().examples.iter().enumerate().partition(|(_, one)| one.kind == ExampleKind::Source);
    let options: Vec<_> = programs
        .into_iter()
        .chain(others)
        .map(|(index, one)| SelectOption { group: group(one.kind), ..SelectOption::new(index, one.name) })
        .collect();
    let chosen = example_in(scene);
    html! {
        <div class="part">
            <h2>{ "Example" }</h2>
            <Select
                name="Example"
                {options}
                chosen={chosen.map(|index| index.to_string()).unwrap_or_default()}
                placeholder="Your own input"
                oninput={sender.input(|index| index.parse().ok().map(Change::Example))}
            />
        </div>
    }
}

/// Settings come first, so that a long table cannot push them out of sight.
fn fields(document: &Shared<Document>, sender: Sender<Change>) -> Html {
    html! { <><Settings document={document.clone()} sender={sender.clone()} />{ tables(document, sender) }</> }
}

fn tables(document: &Shared<Document>, sender: Sender<Change>) -> Html {
    html! {
        for field in document.scene().schema().iter().copied().filter(|field| field.rows().is_some()) {
            <Table document={document.clone()} {field} sender={sender.clone()} />
        }
    }
}

/// A tool that would mend the error stands beside that instead.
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
