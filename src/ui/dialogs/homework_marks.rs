//! A class's marks for a homework sheet.

use crate::ui::browser;
use crate::ui::widgets::note;
use faultline_base::number::number;
use faultline_base::words::count;
use faultline_service::classroom::homework::marks::{CommonMistake, HomeworkMarks, MarkedQuestion, StudentMarks};
use yew::prelude::*;

pub const ROWS_SHOWN: usize = 300;
const MISTAKES_SHOWN: usize = 8;

pub fn homework_marks(HomeworkMarks { title, questions, rows, mistakes, .. }: &HomeworkMarks) -> Html {
    let marked = rows.iter().filter(|row| row.score.is_some()).count();
    let flagged = rows.iter().filter(|row| !row.remark.is_empty());
    let mut found = format!("Marked {marked} of {} against “{title}”.", count(rows.len(), "link"));
    if flagged.clone().next().is_some() {
        found += &format!(" The table starts with {} that you should look at.", count(flagged.clone().count(), "row"));
    }
    if rows.len() > ROWS_SHOWN {
        found += &format!(" Only {ROWS_SHOWN} are shown here; the CSV has them all.");
    }
    let shown = flagged.chain(rows.iter().filter(|row| row.remark.is_empty())).take(ROWS_SHOWN);
    html! {
        <>
            { note(&found) }
            if !mistakes.is_empty() {
                <h3>{ "The commonest mistakes" }</h3>
                <ul class="mistakes">
                    for CommonMistake { question, mistake, students } in mistakes.iter().take(MISTAKES_SHOWN) {
                        <li>
                            <strong>{ count(*students, "student") }</strong>
                            { format!("Question {question}: {mistake}") }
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

fn row(
    StudentMarks { line, name, score, marks, remark, link, .. }: &StudentMarks,
    questions: &[MarkedQuestion],
) -> Html {
    let name = name.clone().unwrap_or_else(|| format!("Line {line}"));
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
            </td>
            { questions.iter().enumerate().map(cell).collect::<Html>() }
            <td><strong>{ score.map_or("–".into(), number) }</strong></td>
            <td>{ remark }</td>
        </tr>
    }
}
