//! Chooses the column of a gradebook that the marks go into.

use super::students::{Student, WhoColumns, words};
use super::table::Table;
use faultline_base::Result;
use faultline_core::draft::typed::choose;

/// A column with one of these words in its title is worked out by the gradebook, or says something else than a mark.
const NO_MARKS: [&str; 20] = [
    "total",
    "final",
    "current",
    "unposted",
    "section",
    "group",
    "groups",
    "institution",
    "department",
    "status",
    "downloaded",
    "modified",
    "maximum",
    "changed",
    "feedback",
    "comments",
    "notes",
    "suspended",
    "online",
    "date",
];
/// The titles of the column of marks in Moodle's grading worksheet.
const GRADE: [&str; 5] = ["grade", "bewertung", "note", "calificacion", "valutazione"];

/// Lists the columns that may hold the marks of an assignment.
pub fn for_marks(table: &Table, who: &WhoColumns) -> Vec<usize> {
    let may_hold_marks = |column: &usize| {
        let title = table.header()[*column].trim();
        // Canvas ends the title of an assignment with its id, and Moodle starts it with its kind.
        let id = title.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).map(|(_, id)| id);
        let is_an_assignment =
            id.is_some_and(|id| id.parse::<u64>().is_ok()) || title.contains(": ") && id == Some("Real");
        let is_read_only = table.rows.iter().take(3).any(|row| row.cell(*column) == "(read only)");
        let is_other = words(title).iter().any(|word| NO_MARKS.contains(&word.as_str()));
        !title.is_empty() && !is_read_only && (is_an_assignment || !is_other)
    };
    (who.end()..table.header().len()).filter(may_hold_marks).collect()
}

/// Returns None if no column is plainly meant for this sheet. Marks that are there for something else are never replaced.
pub fn for_the_sheet(table: &Table, columns: &[usize], students: &[Student], title: &str) -> Option<usize> {
    let title = words(title);
    let own_words = |column: &usize| {
        let header = &table.header()[*column];
        let header = header.rsplit_once('(').map_or(&**header, |(before, _)| before);
        [header, header.split_once(": ").map_or(header, |(_, name)| name)].map(words)
    };
    let starts_alike =
        |own: &[String]| own.len().min(title.len()) >= 2 && own.iter().zip(&title).all(|(one, other)| one == other);
    let is_empty =
        |column: &usize| students.iter().all(|student| ["", "-"].contains(&table.rows[student.row].cell(*column)));
    let tests: [&dyn Fn(&usize) -> bool; 4] = [
        &|column| own_words(column).contains(&title),
        &|column| {
            matches!(&own_words(column)[0][..], [only] if GRADE.contains(&only.as_str()))
                && (is_empty(column) || columns.len() == 1)
        },
        &|column| is_empty(column) && own_words(column).iter().any(|own| starts_alike(own)),
        &is_empty,
    ];
    tests.into_iter().find_map(|fits| match columns.iter().copied().filter(fits).collect::<Vec<_>>()[..] {
        [only] => Some(only),
        _ => None,
    })
}

/// Finds the column that the lecturer has named, by its whole title or by that without its brackets.
pub fn named(table: &Table, columns: &[usize], wanted: &str) -> Result<usize> {
    let titles: Vec<&str> = table.header().iter().map(|title| title.trim()).collect();
    let is_it = |title: &&str| *title == wanted || title.rsplit_once(" (").is_some_and(|(before, _)| before == wanted);
    let offered: Vec<&str> = columns.iter().map(|column| titles[*column]).collect();
    titles.iter().position(is_it).map_or_else(|| Ok(columns[choose(&wanted.into(), &offered, "column")?]), Ok)
}
