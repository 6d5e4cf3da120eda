use super::Button;
use crate::page::action::{DisplayAction, Tab};
use crate::ui::sender::Sender;
use faultline_base::Error;
use yew::prelude::*;

/// An error of the input or the code, with its remedy, or else with the way to the tab that it is in.
pub fn problem_box(problem: &Error, tab: Option<Tab>, sender: &Sender) -> Html {
    html! {
        <div class="problem" role="alert">
            <p>{ problem.to_string() }</p>
            if let Some(remedy) = problem.remedy() {
                <Button label={remedy.label.clone()} onclick={sender.click(remedy.edit.clone())} />
            } else if let Some(tab) = tab {
                <Button label="Show where" onclick={sender.click(DisplayAction::ShowTab(tab))} />
            }
        </div>
    }
}
