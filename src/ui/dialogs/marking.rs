//! Marking a class's hand-ins.

use super::fields::{Fields, set_field};
use crate::base::words::count;
use crate::classroom::marking::MarkRow;
use crate::page::action::{Job, JobAction};
use crate::page::state::State;
use crate::ui::guide::CAVEAT;
use crate::ui::sender::Sender;
use crate::ui::shared::Shared;
use crate::ui::widgets::{Button, Progress, note, saving_warning, table_head};
use crate::ui::{browser, scripts};
use yew::prelude::*;

const ROWS_SHOWN: usize = 300;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub state: Shared<State>,
    pub fields: Fields,
    pub sender: Sender<JobAction>,
}

#[component]
pub fn Marking(Props { state, fields, sender }: &Props) -> Html {
    let marked = state.jobs.answers.marks(&fields.hand_ins).and_then(Result::ok);
    html! {
        <>
            <textarea aria-label="Hand-in links" placeholder="Paste the class’s links, or the mails that hold them" rows="5" wrap="off"
                value={fields.hand_ins.clone()} oninput={set_field(fields, |fields| &mut fields.hand_ins)} />
            <div class="tools">
                <Button class="primary" label="Mark" onclick={sender.click(Job::Mark(fields.hand_ins.clone()))} />
                if let Some(doing) = state.jobs.doing() {
                    <Progress class="awaited" {doing} oncancel={sender.click(JobAction::Cancel)} />
                }
                if let Some(csv) = marked.map(|marks| marks.csv.clone()) {
                    <Button label="Save all as CSV" onclick={move |_| scripts::save_file("marks.csv", &csv)} />
                }
            </div>
            { saving_warning() }
            { marked.map(|marked| marks(&marked.rows)) }
            { note(CAVEAT) }
        </>
    }
}

fn marks(rows: &[MarkRow]) -> Html {
    let (prose, links): (Vec<&MarkRow>, Vec<&MarkRow>) = rows.iter().partition(|row| row.is_prose());
    let mut found = format!("Found {}.", count(links.len(), "link"));
    if links.len() > ROWS_SHOWN {
        found += &format!(" Only the first {ROWS_SHOWN} are shown here; the CSV has them all.");
    }
    if !prose.is_empty() {
        found += &format!(" The CSV also lists {} without one.", count(prose.len(), "line"));
    }
    html! {
        <>
            { note(&found) }
            <table class="cases marks">
                { table_head(&["Line", "Name", "Exercise", "Score", "Remark"]) }
                <tbody>{ links.into_iter().take(ROWS_SHOWN).map(row).collect::<Html>() }</tbody>
            </table>
        </>
    }
}

fn row(row: &MarkRow) -> Html {
    let [exercise, score] = match row {
        MarkRow {
            lab: Some(lab),
            task: Some(task),
            seed: Some(seed),
            score: Some(score),
            out_of: Some(out_of),
            ..
        } => [format!("{lab}, {}, seed {seed}", task.name()), format!("{score} of {out_of}")],
        _ => ["–", "–"].map(String::from),
    };
    let name = row.link.as_ref().map_or("–".into(), |link| {
        html! { <a href={browser::address_with(link)} target="_blank" rel="noopener">{ row.name.as_deref().unwrap_or("Open") }</a> }
    });
    let cells: [Html; 5] =
        [row.line.to_string().into(), name, exercise.into(), score.into(), row.remark.as_str().into()];
    html! { <tr>for cell in cells { <td>{ cell }</td> }</tr> }
}
