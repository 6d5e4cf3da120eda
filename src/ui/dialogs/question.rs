//! One question, as the lecturer writes it.

use super::compile_terms::compile_terms;
use crate::page::action::{Job, Navigation, SheetAction, SheetField};
use crate::ui::picture::svg;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Button, Menu, Select, SelectOption, TextField, checkbox, note, warning};
use faultline_scene::{Scene, Task};
use faultline_service::classroom::sheet::own_python;
use faultline_service::classroom::sheet::vetting::{Flaw, Vetting};
use faultline_service::classroom::sheet::{Question, Version};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub index: usize,
    pub question: Question,
    pub vetting: Vetting,
    /// The open scene, if a question can be made of it.
    pub scene: Option<Scene>,
    pub sender: Sender,
}

#[component]
pub fn QuestionCard(Props { index, question, vetting, scene, sender }: &Props) -> Html {
    let (index, Question { title, text, task, points, varies, versions, limits, .. }) = (*index, question);
    let scenes =
        use_memo(versions.clone(), |versions| versions.iter().map(own_python::scene_with_python).collect::<Vec<_>>());
    let is_program = scenes.iter().flatten().any(|scene| source_of(scene).is_some());
    let has_python = scenes.iter().flatten().any(Scene::has_python);
    let is_given = |(version, scene): (&Version, &Option<Scene>)| {
        version.withheld_python.is_none() && scene.as_ref().is_some_and(Scene::has_python)
    };
    let gives_python = versions.iter().zip(&*scenes).any(is_given);
    let offered = Task::ALL.into_iter().filter(|other| other == task || vetting.tasks.contains(other));
    let options: Vec<_> = offered.map(|task| SelectOption::new(task.name(), task.title())).collect();
    let choose = sender
        .input(move |name| Some(SheetAction::Choose(index, Task::ALL.into_iter().find(|task| task.name() == name)?)));
    let typing = |field| sender.input(move |text| Some(SheetAction::Type(field, text)));
    html! {
        <section class="question-card" aria-label={format!("Question {}", index + 1)}>
            <div class="tools">
                <strong>{ format!("{}.", index + 1) }</strong>
                <TextField
                    class="wide"
                    name="Title"
                    placeholder={task.title()}
                    value={title.clone()}
                    oninput={typing(SheetField::QuestionTitle(index))}
                />
                <Menu label="More">{ more(index, &scenes, scene, sender) }</Menu>
            </div>
            if *task != Task::Compile { { material(vetting, scenes.first()) } }
            <textarea
                aria-label="Text"
                placeholder="Your own words for the student (optional, in Markdown)"
                rows={if *task == Task::Choice { "6" } else { "2" }}
                value={text.clone()}
                oninput={typing(SheetField::Text(index))}
            />
            <div class="tools">
                <Select name="Task" {options} chosen={task.name().to_string()} oninput={choose} />
                if *task == Task::Result && vetting.asks.len() > 1 {
                    <Select
                        name="What to ask for"
                        options={vetting.asks.iter().map(|(name, label)| SelectOption::new(name, label)).collect::<Vec<_>>()}
                        chosen={if question.ask.is_empty() { &vetting.asks[0].0 } else { &question.ask }.clone()}
                        oninput={typing(SheetField::Ask(index))}
                    />
                }
                <label>
                    <TextField
                        class="short"
                        name="Points"
                        value={points.clone()}
                        oninput={typing(SheetField::Points(index))}
                    />
                    { "points" }
                </label>
                if *task == Task::Choice {
                    { checkbox("Another order for each student", *varies, sender.click(SheetAction::ToggleVarying(index))) }
                } else if !is_program || *varies {
                    { checkbox("Give each student different numbers", *varies, sender.click(SheetAction::ToggleVarying(index))) }
                }
            </div>
            { note(&about(*task, &scenes, gives_python)) }
            if has_python && (gives_python || own_python::is_used_by(*task)) {
                { checkbox(
                    "Give students my Python. Anyone with the sheet can then read it.",
                    gives_python,
                    sender.click(SheetAction::GivePython(index, !gives_python)),
                ) }
            }
            if *task == Task::Write && vetting.has_costs {
                { checkbox(
                    "Require logarithmic time, so that a sorted list does not pass.",
                    question.is_logarithmic,
                    sender.click(SheetAction::ToggleLogarithmic(index)),
                ) }
            }
            if *task == Task::Tune {
                <div class="limits">
                    for (limit, (cost, most)) in limits.iter().enumerate() {
                        <label>
                            { cost }
                            <TextField
                                name={format!("At most: {cost}")}
                                placeholder="no limit"
                                value={most.clone()}
                                oninput={typing(SheetField::Limit(index, limit))}
                            />
                        </label>
                    }
                </div>
            }
            if *task == Task::Compile {
                { compile_terms(index, question, &scenes, &vetting.outputs, sender) }
            }
            if let Some(solution) = &vetting.solution {
                <p class="solution">
                    <strong>{ if *varies { "The answer, with your numbers: " } else { "The answer: " } }</strong>
                    { solution }
                </p>
            }
            if let Some(Flaw::Problem(problem)) = &vetting.flaw {
                <div class="problem" role="alert"><p>{ problem }</p></div>
            } else if let Some(Flaw::Doubt(doubt)) = &vetting.flaw {
                { warning(doubt) }
            }
        </section>
    }
}

/// Shows the picture or the program that the question is about.
fn material(vetting: &Vetting, scene: Option<&Option<Scene>>) -> Html {
    if let Some(drawing) = &vetting.picture {
        html! {
            <div class="question-picture" inert=true>
                <svg class="drawing" viewBox={svg::view_box(drawing)} style={format!("max-width:{}px", drawing.width)}>
                    { svg::marks(drawing) }
                </svg>
            </div>
        }
    } else if let Some(source) = scene.and_then(Option::as_ref).and_then(source_of) {
        html! { <pre class="kept-lines" tabindex="0">{ source }</pre> }
    } else {
        Html::default()
    }
}

pub fn source_of(scene: &Scene) -> Option<&str> {
    scene.about().inputs.source_in(&scene.input)
}

fn about(task: Task, scenes: &[Option<Scene>], gives_python: bool) -> String {
    let material = match scenes {
        [Some(scene)] if source_of(scene).is_some() => format!("{}, a program.", scene.about().title),
        [Some(scene)] => format!("{}, {}.", scene.about().title, scene.about().size_in_words(&scene.input)),
        [None] => String::new(),
        several => format!("A student’s name picks one of {} versions.", several.len()),
    };
    let job = match task {
        Task::Do => "Students do the algorithm’s work by hand, in the picture.",
        Task::Predict => "Students say what happens at each decision.",
        Task::Break if gives_python => "Students look for an input that breaks your Python.",
        Task::Break => "Students look for an input that breaks the scene’s wrong code, or else the bug.",
        Task::Repair => "Students mend the scene’s wrong code, or else the bug.",
        Task::Tune => "Students start from the scene’s settings, and have to get to at most:",
        Task::Compile => "Students mend the program. Tick the lines that have to stay:",
        Task::Result => "Students work it out on paper, and type the result.",
        Task::Garbage => "Students say which objects a collection frees, or in which order it copies them.",
        Task::Verdict => "Students say whether it compiles and, if not, on which line and what would go wrong.",
        Task::Choice => "In the text, start each right option with “- [x]”, and each wrong one with “- [ ]”.",
        Task::Write if gives_python => "Students start from your Python.",
        Task::Write => "Students start from a blank function, and may write a class instead.",
    };
    format!("{material} {job}").trim_start().into()
}

fn more(index: usize, scenes: &[Option<Scene>], open: &Option<Scene>, sender: &Sender) -> Html {
    let which =
        |version: usize, alone: &str| if scenes.len() > 1 { format!("version {}", version + 1) } else { alone.into() };
    html! {
        <>
            if index > 0 { <Button label="Move up" onclick={sender.click(SheetAction::MoveUp(index))} /> }
            if let Some(scene) = open.clone() {
                <Button
                    label="Add the open scene as another version"
                    onclick={sender.click(Job::Draft(scene, Some(index)))}
                />
            }
            for (version, scene) in scenes.iter().enumerate() {
                if let Some(scene) = scene.clone() {
                    <Button
                        label={format!("Open {}", which(version, "its scene"))}
                        onclick={sender.click(Navigation::Visit(scene.into()))}
                    />
                }
                <Button
                    label={format!("Remove {}", which(version, "this question"))}
                    onclick={sender.click(SheetAction::Remove(index, version))}
                />
            }
        </>
    }
}
