//! Marking a class's hand-ins.

use super::fields::{Fields, set_field};
use crate::base::words::count;
use crate::classroom::marking::MarkRow;
use crate::page::action::{Job, JobAction};
use crate::ui::props::Page;
use crate::ui::widgets::{button, progress, saving_warning, table, tag, wrap};
use crate::ui::{browser, scripts};
use yew::prelude::*;

const ROWS_SHOWN: usize = 300;

pub fn view(Page { state, sender, .. }: &Page, fields: &Fields) -> Html {
    let marked = state.jobs.answers.marks(&fields.hand_ins).and_then(Result::ok);
    let save = marked
        .map(|marks| marks.csv.clone())
        .map(|csv| button("", "Save all as CSV", Callback::from(move |_| scripts::save_file("marks.csv", &csv))));
    let buttons = vec![
        button("", "Mark", sender.click(Job::Mark(fields.hand_ins.clone()))),
        state.jobs.doing().map(|doing| progress("awaited", doing, sender.click(JobAction::Cancel))).unwrap_or_default(),
        save.unwrap_or_default(),
    ];
    html! {
        <>
            <textarea aria-label="Hand-in links" placeholder="Paste the class’s links, or the mails that hold them" rows="3" wrap="off"
                value={fields.hand_ins.clone()} oninput={set_field(fields, |fields| &mut fields.hand_ins)} />
            { wrap("div", "tools", buttons) }
            { saving_warning() }
            { marked.map(|marked| marks(&marked.rows)).unwrap_or_default() }
        </>
    }
}

fn marks(rows: &[MarkRow]) -> Html {
    let (prose, links): (Vec<&MarkRow>, Vec<&MarkRow>) = rows.iter().partition(|row| row.is_prose());
    let shown = links.iter().take(ROWS_SHOWN).copied().map(row).collect();
    let mut note = format!("Found {}.", count(links.len(), "link"));
    if links.len() > ROWS_SHOWN {
        note += &format!(" Only the first {ROWS_SHOWN} are shown here; the CSV has them all.");
    }
    if !prose.is_empty() {
        note += &format!(" The CSV also lists {} without one.", count(prose.len(), "line"));
    }
    let table = table("cases marks-table", &["Line", "Name", "Exercise", "Score", "Remark"], shown);
    [tag("p", "muted", &note), table].into_iter().collect()
}

fn row(row: &MarkRow) -> Html {
    let name = match &row.link {
        Some(link) => {
            html! { <a href={browser::address_with(link)} target="_blank" rel="noopener">{ row.name.as_deref().unwrap_or("Open") }</a> }
        }
        None => "–".into(),
    };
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
    let cell = |text: &str| tag("td", "", text);
    wrap(
        "tr",
        "",
        vec![cell(&row.line.to_string()), wrap("td", "", vec![name]), cell(&exercise), cell(&score), cell(&row.remark)],
    )
}
