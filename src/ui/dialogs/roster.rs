//! The gradebook with the marks in it, and the questions that are left about it.

use super::marks_table::name_of;
use crate::page::action::MarkingAction;
use crate::page::state::State;
use crate::ui::scripts;
use crate::ui::sender::Sender;
use crate::ui::widgets::{Button, Select, SelectOption, note, warning};
use faultline_base::words::count;
use faultline_service::classroom::marking::marks::MarkRow;
use faultline_service::classroom::marking::roster::FilledRoster;
use faultline_service::worker::Request;
use yew::prelude::*;

/// Each of these rows has a menu of the whole class, so only so many are shown at a time.
const UNMATCHED_SHOWN: usize = 20;
const WARNINGS_SHOWN: usize = 20;

pub fn roster_part(state: &State, sender: &Sender) -> Option<Html> {
    let (marking, answers) = (&state.marking, &state.jobs.answers);
    let (name, _) = marking.roster.as_ref()?;
    let request = marking.roster_request(&state.session.sheet, answers)?;
    let Request::Roster(_, marks, choices) = &request else { return None };
    let (roster, file) = match answers.roster(&request).or_else(|| answers.latest_roster(marks).map(Ok))? {
        Ok(filled) => filled,
        Err(cause) => {
            return Some(html! {
                <div class="problem" role="alert"><p>{ format!("{name} was not filled in: {cause}.") }</p></div>
            });
        }
    };
    let FilledRoster { column, columns, filled, unmatched, students, warnings, .. } = roster;
    let mut options: Vec<_> = columns.iter().map(|title| SelectOption::new(title, title)).collect();
    options.push(SelectOption::new("", "A new column"));
    let mut asked: Vec<usize> =
        choices.matches.iter().map(|(row, _)| *row).chain(unmatched.iter().copied().take(UNMATCHED_SHOWN)).collect();
    asked.sort_unstable();
    asked.dedup();
    let (saved_name, file) = (format!("marked-{name}"), file.clone());
    Some(html! {
        <section class="roster" aria-label="The gradebook">
            <div class="tools">
                <label>
                    { "Put the marks into" }
                    <Select
                        name="The column for the marks"
                        {options}
                        chosen={choices.column.clone().or(columns.contains(column).then(|| column.clone())).unwrap_or_default()}
                        oninput={sender.input(|title| Some(MarkingAction::Column(title)))}
                    />
                </label>
                <Button
                    class="primary"
                    label="Save the gradebook"
                    is_off={answers.get(&request).is_none()}
                    onclick={move |_| scripts::save_bytes(&saved_name, (*file).into())}
                />
            </div>
            { note(&format!("{filled} of {} got a mark. The cells of the others stay as they were.", count(students.len(), "student"))) }
            { warnings.iter().take(WARNINGS_SHOWN).map(|text| warning(text)).collect::<Html>() }
            if !asked.is_empty() {
                <h3>{ "Whose are these?" }</h3>
                for index in asked {
                    { marks.rows.get(index).map(|row| whose(index, row, students, &choices.matches, sender)) }
                }
            }
            if unmatched.len() > UNMATCHED_SHOWN {
                { warning(&format!("In all, {} have no student yet. Is this the right gradebook?", count(unmatched.len(), "hand-in"))) }
            }
        </section>
    })
}

fn whose(
    index: usize,
    row: &MarkRow,
    students: &[(usize, String)],
    matches: &[(usize, String)],
    sender: &Sender,
) -> Html {
    let students = students.iter().map(|(line, student)| SelectOption::new(format!("line {line}"), student));
    let options: Vec<_> = [SelectOption::new("", "No one")].into_iter().chain(students).collect();
    let chosen =
        matches.iter().find(|(other, _)| *other == index).map(|(_, student)| student.clone()).unwrap_or_default();
    let oninput = sender
        .input(move |student| Some(MarkingAction::Match(index, Some(student).filter(|student| !student.is_empty()))));
    html! {
        <label class="whose">
            <span>{ name_of(row) }if let Some(file) = &row.file { <small>{ file }</small> }</span>
            <Select name={format!("The student of {}", name_of(row))} {options} {chosen} {oninput} />
        </label>
    }
}
