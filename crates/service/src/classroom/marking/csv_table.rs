//! Writes the marks of a class for a spreadsheet.

use super::marks::{MarkRow, MarkedQuestion};
use crate::csv_file::{CsvFile, defused};
use faultline_base::number::number;
use faultline_scene::Task;

/// The columns are the name, each question, `score`, `out_of`, `remark` and `line`. With `names_exercises`, three more
/// say which exercise each row is for. If any row is from a file, `file` and `late` come last.
pub fn write(questions: &[MarkedQuestion], rows: &[MarkRow], names_exercises: bool) -> String {
    let mut file = CsvFile::new(csv::Terminator::Any(b'\n'));
    let mut header = vec!["name".to_string()];
    for (index, MarkedQuestion { title, points, .. }) in questions.iter().enumerate() {
        // The points of an exercise may differ from row to row.
        let points = if names_exercises { String::new() } else { format!(" (of {})", number(*points)) };
        header.push(defused(&format!("{}. {title}{points}", index + 1)));
    }
    header.extend(["score", "out_of", "remark", "line"].map(String::from));
    if names_exercises {
        header.extend(["lab", "task", "seed"].map(String::from));
    }
    let names_files = rows.iter().any(|row| row.file.is_some());
    if names_files {
        header.extend(["file", "late"].map(String::from));
    }
    file.add_row(header);

    let figure = |value: Option<f64>| value.map(number).unwrap_or_default();
    let text = |text: Option<&str>| defused(text.unwrap_or_default());
    for row in rows {
        let mut cells = vec![text(row.name.as_deref())];
        for index in 0..questions.len() {
            cells.push(figure(row.marks.get(index).map(|mark| mark.score)));
        }
        cells.extend([figure(row.score), figure(row.out_of), defused(&row.remark), row.line.to_string()]);
        if names_exercises {
            cells.extend([row.lab.as_deref(), row.task.map(Task::name), row.seed.as_deref()].map(text));
        }
        if names_files {
            cells.extend([row.file.as_deref(), row.late.then_some("late")].map(text));
        }
        file.add_row(cells);
    }
    // Excel takes a file for UTF-8 only if it starts with a byte order mark.
    format!("\u{feff}{}", file.into_text())
}
