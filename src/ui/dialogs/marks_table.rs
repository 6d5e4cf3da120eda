//! The marks of a class, and its commonest mistakes.

use crate::ui::browser;
use crate::ui::widgets::note;
use faultline_base::number::number;
use faultline_base::words::count;
use faultline_service::classroom::marking::marks::{CommonMistake, MarkRow, MarkedQuestion, Marks};
use yew::prelude::*;

const ROWS_SHOWN: usize = 300;
const MISTAKES_SHOWN: usize = 8;

pub fn marks_table(Marks { title, questions, rows, mistakes, .. }: &Marks) -> Html {
    let marked = rows.iter().filter(|row| row.score.is_some()).count();
    let flagged = rows.iter().filter(|row| row.flagged);
    // Each student may have an exercise of their own, so one column names it in place of the columns of the questions.
    let are_exercises = rows.iter().all(|row| row.seed.is_some() || row.out_of.is_none());
    let questions = if are_exercises { &[][..] } else { questions };
    let against = if are_exercises { String::new() } else { format!(" against “{title}”") };
    let mut found = format!("Marked {marked} of {}{against}.", count(rows.len(), "hand-in"));
    if flagged.clone().next().is_some() {
        found += &format!(" The table starts with {} that you should look at.", count(flagged.clone().count(), "row"));
    }
    if rows.len() > ROWS_SHOWN {
        found += &format!(" Only {ROWS_SHOWN} are shown here; the CSV has them all.");
    }
    let shown = flagged.chain(rows.iter().filter(|row| !row.flagged)).take(ROWS_SHOWN);
    html! {
        <>
            { note(&found) }
            if !mistakes.is_empty() {
                <h3>{ "The commonest mistakes" }</h3>
                <ul class="mistakes">
                    for CommonMistake { question, mistake, students } in mistakes.iter().take(MISTAKES_SHOWN) {
                        <li>
                            <strong>{ count(*students, "student") }</strong>
                            { if are_exercises { mistake.clone() } else { format!("Question {question}: {mistake}") } }
                        </li>
                    }
                </ul>
            }
            <div
                class="gradebook"
                tabindex="0"
                role="region"
                aria-label="Marks"
            >
                <table class="cases">
                    <thead>
                        <tr>
                            <th>{ "Name" }</th>
                            if are_exercises { <th>{ "Exercise" }</th> }
                            for (at, MarkedQuestion { title, points, .. }) in (1..).zip(questions) {
                                <th title={title.clone()}>
                                    { format!("Q{at}") }
                                    <br />
                                    { format!("of {}", number(*points)) }
                                </th>
                            }
                            <th>{ "Total" }</th>
                            <th>{ "Remark" }</th>
                        </tr>
                    </thead>
                    <tbody>{ shown.map(|student| row(student, questions)).collect::<Html>() }</tbody>
                </table>
            </div>
        </>
    }
}

pub fn name_of(row: &MarkRow) -> String {
    row.name.clone().unwrap_or_else(|| format!("Line {}", row.line))
}

/// `questions` is empty in a table of exercises.
fn row(row: &MarkRow, questions: &[MarkedQuestion]) -> Html {
    let MarkRow { file, late, score, out_of, marks, remark, link, .. } = row;
    let name = name_of(row);
    let exercise = match row {
        MarkRow { lab: Some(lab), task: Some(task), seed: Some(seed), .. } => {
            format!("{lab}, {}, seed {seed}", task.name())
        }
        _ => "–".into(),
    };
    let total = match (score, out_of) {
        (Some(score), Some(out_of)) if questions.is_empty() => format!("{} of {}", number(*score), number(*out_of)),
        (Some(score), _) => number(*score),
        (None, _) => "–".into(),
    };
    let cell = |(index, question): (usize, &MarkedQuestion)| match marks.get(index) {
        Some(mark) => {
            html! {
                <td class={(mark.score < question.points).then_some("short")} title={mark.remark.clone()}>
                    { number(mark.score) }
                </td>
            }
        }
        None => html! { <td>{ "–" }</td> },
    };
    html! {
        <tr>
            <td>
                if let Some(link) = link {
                    <a href={browser::address_with(link)} target="_blank" rel="noopener">{ name }</a>
                } else {
                    { name }
                }
                if *late { <strong class="late">{ " late" }</strong> }
                if let Some(file) = file { <small>{ file }</small> }
            </td>
            if questions.is_empty() { <td class="exercise">{ exercise }</td> }
            { questions.iter().enumerate().map(cell).collect::<Html>() }
            <td><strong>{ total }</strong></td>
            <td>{ remark }</td>
        </tr>
    }
}
