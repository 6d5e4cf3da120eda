//! Marking a class's hand-ins.

use super::CAVEAT;
use super::marks_table::marks_table;
use super::roster::roster_part;
use super::sheet_menu::sheet_menu;
use crate::page::action::{Job, JobAction, MarkingAction};
use crate::page::marking::Marking;
use crate::page::state::State;
use crate::ui::scripts;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{
    Button, ProgressBar, Select, SelectOption, TextField, chooser, note, saving_warning, warning,
};
use faultline_base::words::count;
use faultline_service::classroom::marking::files::{Content, HandInFile};
use faultline_service::classroom::sheet::MOST_QUESTIONS;
use yew::prelude::*;

const SHEETS_OFFERED: usize = 20;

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
            <div class="drop-zone">
                <p>{ "Drop the zip from Canvas or Moodle here, and the gradebook’s CSV to have it filled in." }</p>
                { chooser("Open files") }
            </div>
            if !marking.files.is_empty() { { given_files(marking, sender) } }
            if let Some((name, _)) = &marking.roster {
                <div class="tools">
                    <span>{ format!("The gradebook: {name}") }</span>
                    <Button
                        class="link"
                        label="Remove"
                        name="Remove the gradebook"
                        onclick={sender.click(MarkingAction::RemoveRoster)}
                    />
                </div>
            }
            <textarea
                aria-label="Hand-in links"
                placeholder="Or paste links or mails"
                rows="3"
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
            for (name, link) in marking.found_sheets.iter().filter(|(_, link)| Some(&**link) != sheet.as_deref()).take(SHEETS_OFFERED) {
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
            if marking.is_text_at_risk || marking.are_files_at_risk {
                { warning("These hand-ins are too long for the browser to keep, so after a reload you would have to add them again.") }
            }
            <div
                class="tools"
            >
                <Button class="primary" label="Mark" onclick={sender.click(Job::Mark(request))} />
                if let Some(doing) = state.jobs.doing() {
                    <ProgressBar class="awaited" {doing} oncancel={sender.click(JobAction::Cancel)} />
                }
                if let Some(csv) = csv {
                    <Button label="Save all as CSV" onclick={move |_| scripts::save_file("marks.csv", &csv)} />
                }
            </div>
            { saving_warning() }
            { roster_part(state, sender) }
            { table }
            { note(CAVEAT) }
        </>
    }
}

/// A file of code does not say which question it answers, so the lecturer can.
fn given_files(marking: &Marking, sender: &Sender) -> Html {
    let is_code = |file: &HandInFile| matches!(file.content, Content::Python(_) | Content::Rust(_));
    let numbered = (1..=MOST_QUESTIONS).map(|number| SelectOption::new(number, &format!("Only question {number}")));
    let options: Vec<_> = [SelectOption::new("", "The whole sheet")].into_iter().chain(numbered).collect();
    html! {
        <div class="tools">
            <span>{ format!("The hand-ins: {}", count(marking.files.len(), "file")) }</span>
            <Button
                class="link"
                label="Remove"
                name="Remove the files"
                onclick={sender.click(MarkingAction::RemoveFiles)}
            />
            if marking.files.iter().any(is_code) {
                <Select
                    name="What to mark"
                    {options}
                    chosen={marking.question.map(|number| number.to_string()).unwrap_or_default()}
                    oninput={sender.input(|number| Some(MarkingAction::Question(number.parse().ok())))}
                />
            }
        </div>
    }
}
