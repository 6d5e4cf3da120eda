//! Marking a class's hand-ins.

use super::CAVEAT;
use super::marks_table::marks_table;
use super::sheet_menu::sheet_menu;
use crate::page::action::{Job, JobAction, MarkingAction};
use crate::page::state::State;
use crate::ui::scripts;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, ProgressBar, TextField, chooser, note, saving_warning, warning};
use faultline_base::words::count;
use yew::prelude::*;

const UNREAD_SHOWN: usize = 20;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub sender: Sender,
}

#[component]
pub fn MarkHandIns(Props { state, sender }: &Props) -> Html {
    let marking = &state.marking;
    let request = marking.request(&state.session.sheet);
    let sheet = marking.sheet_link(&state.session.sheet);
    let (csv, table) = match state.jobs.answers.marks(&request) {
        Some(Ok(marks)) => (Some(marks.csv.clone()), marks_table(marks)),
        Some(Err(cause)) => {
            (None, html! { <div class="problem" role="alert"><p>{ format!("Nothing was marked: {cause}.") }</p></div> })
        }
        None => Default::default(),
    };
    html! {
        <>
            <textarea
                aria-label="Hand-in links"
                placeholder="Paste the class’s links, or the mails that hold them"
                rows="5"
                wrap="off"
                value={marking.hand_ins.to_string()}
                oninput={sender.input(|text| Some(MarkingAction::HandIns(text)))}
            />
            <label class="sheet-link">
                { "Your sheet" }
                <TextField
                    name="Your sheet"
                    placeholder="For homework: paste its link, or open its file"
                    value={sheet.as_deref().unwrap_or_default().to_string()}
                    oninput={sender.input(|link| Some(MarkingAction::Sheet(link)))}
                />
            </label>
            if marking.given_sheet.is_none() { { sheet_menu(state, sender) } }
            for (name, link) in marking.found_sheets.iter().filter(|(_, link)| Some(&**link) != sheet.as_deref()).take(UNREAD_SHOWN) {
                <div class="problem choice">
                    <p>
                        { format!("The file {name} is a homework sheet. It may be a student’s copy, so it is not used unless you choose it.") }
                    </p>
                    <Button
                        label={format!("Use {name} as my sheet")}
                        onclick={sender.click(MarkingAction::Sheet(link.clone()))}
                    />
                </div>
            }
            if marking.is_at_risk {
                { warning("These hand-ins are too long for the browser to keep, so after a reload you would have to add them again.") }
            }
            { marking.unread.iter().take(UNREAD_SHOWN).map(|sentence| warning(sentence)).collect::<Html>() }
            if marking.unread.len() > UNREAD_SHOWN {
                { warning(&format!("In all, {} were left out.", count(marking.unread.len(), "file"))) }
            }
            <div class="tools">
                <Button class="primary" label="Mark" onclick={sender.click(Job::Mark(request))} />
                { chooser("Open files") }
                if let Some(doing) = state.jobs.doing() {
                    <ProgressBar class="awaited" {doing} oncancel={sender.click(JobAction::Cancel)} />
                }
                if let Some(csv) = csv {
                    <Button label="Save all as CSV" onclick={move |_| scripts::save_file("marks.csv", &csv)} />
                }
            </div>
            { saving_warning() }
            { table }
            { note(CAVEAT) }
        </>
    }
}
