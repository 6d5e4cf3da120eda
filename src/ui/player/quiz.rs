use crate::page::action::PlayerAction;
use crate::ui::browser;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Button, note};
use faultline_core::run::Quiz;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The question at this step, if the step is a decision.
    pub quiz: Option<Quiz>,
    /// A bit for each option that is picked so far.
    pub picked: u32,
    pub sender: Sender<PlayerAction>,
}

#[component]
pub fn QuizAnswers(Props { quiz, picked, sender }: &Props) -> Html {
    // An answered option vanishes, and the keyboard's focus would go with it, back to the top of the page.
    use_effect(|| browser::catch_lost_focus(&[".quiz button", "[aria-label='Next step']"]));
    let Some(quiz) = quiz else {
        return html! { <div class="quiz">{ note("Press Next to go on.") }</div> };
    };
    html! {
        <div class="quiz">
            for (index, (label, _)) in quiz.options.iter().enumerate() {
                <Button
                    label={label.clone()}
                    pressed={quiz.is_multiple.then_some(picked >> index & 1 == 1)}
                    onclick={sender.single_click(PlayerAction::Choose(index))}
                />
            }
            if quiz.is_multiple {
                <Button
                    class="primary"
                    label={if *picked == 0 { "Answer: none" } else { "Answer" }}
                    onclick={sender.single_click(PlayerAction::Answer)}
                />
            }
        </div>
    }
}
