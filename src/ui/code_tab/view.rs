use super::condition::{syntax_errors, variables};
use super::listing::Listing;
use crate::base::Edit;
use crate::page::answers::Answers;
use crate::page::workspace::Document;
use crate::rules::Rules;
use crate::scene::Task;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::tests_tab::Verdict;
use crate::ui::widgets::{Select, SelectOption, note};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Shared<Document>,
    pub answers: Answers,
    pub sender: Sender,
}

#[component]
pub fn CodeTab(Props { document, answers, sender }: &Props) -> Html {
    let (scene, about) = (document.scene(), document.scene().about());
    let focused = use_state_eq(|| "");
    let helped = scene.rulebook().conditions.iter().find(|spec| spec.name == *focused);
    let onfocus = Callback::from(move |name| focused.set(name));
    let strategies: Vec<_> =
        about.strategies.iter().map(|name| SelectOption::new(name, about.shown_name(name))).collect();
    // In an exercise, other code and the search would give the answer away.
    let task = scene.open_task();
    // In a low sheet, the line that is wrong may lie below the fold.
    use_effect_with((), |()| browser::reveal(".code .wrong"));
    html! {
        <section class="code scrolling" aria-label="Code">
            if !strategies.is_empty() && task.is_none() {
                <div class="part">
                    <h2>{ "Strategy" }</h2>
                    <Select name="Strategy" options={strategies} chosen={scene.strategy.clone()} oninput={sender.input(|name| Some(Edit::Strategy(name)))} />
                </div>
            }
            <Listing document={document.clone()} {onfocus} sender={sender.only()} />
            { syntax_errors(scene) }
            if matches!(scene.rules, Rules::Custom(_)) && task.is_none() {
                <Verdict document={document.clone()} answers={answers.clone()} sender={sender.clone()} />
            }
            if let Some(spec) = helped {
                { variables(spec) }
            } else if task.is_none_or(|task| task == Task::Repair) {
                { note("Each box holds a condition. Rewrite one, and the picture follows as you type.") }
            }
        </section>
    }
}
