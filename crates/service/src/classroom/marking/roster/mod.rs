//! Fills the marks into the table that a gradebook has exported, and changes nothing else in it.

mod column;
mod students;
mod table;

use super::marks::{MarkRow, Marks};
use crate::csv_file::defused;
use faultline_base::number::{number, parse_number};
use faultline_base::words::clipped;
use faultline_base::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use students::{Class, Evidence, POINTS_POSSIBLE, WhoColumns, students, words};
use table::Table;

pub use faultline_unpack::exact::ExactText;

/// What the lecturer has settled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RosterChoices {
    /// The title of the column for the marks. An empty text asks for a new one.
    pub column: Option<String>,
    /// The index of a row of marks, and the student that it belongs to: by id, by name, or as in “line 12”.
    pub matches: Vec<(usize, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FilledRoster {
    pub text: String,
    /// The title of the column that has the marks, and the titles of all that could have them.
    pub column: String,
    pub columns: Vec<String>,
    /// The number of students who have got a mark.
    pub filled: usize,
    /// The indexes of the rows of marks that belong to no one in the roster, or to more than one.
    pub unmatched: Vec<usize>,
    /// Each student's line in the file, with their name and their id.
    pub students: Vec<(usize, String)>,
    pub warnings: Vec<String>,
}

/// Tells whether a text is a gradebook's table. A spreadsheet of the students' links is not.
pub fn is_a_roster(text: &str) -> bool {
    let has_a_header =
        |table: Table| table.rows.len() > 1 && table.header().len() > 1 && WhoColumns::of(table.header()).end() > 0;
    let first_line = text.lines().next().unwrap_or_default();
    !text.contains("#/")
        && !text.contains("%23")
        && !first_line.contains(['#', '=', '{'])
        && Table::read(text).is_ok_and(has_a_header)
}

pub fn fill(roster: &str, marks: &Marks, choices: &RosterChoices) -> Result<FilledRoster> {
    let table = Table::read(roster)?;
    let who = WhoColumns::of(table.header());
    if who.end() == 0 {
        return Err(Error::unreadable("its first line has no title such as “Name”, “Student”, “ID” or “Email”"));
    }
    let students = students(&table, &who);
    let columns = column::for_marks(&table, &who);
    let column = match choices.column.as_deref().map(str::trim) {
        Some("") => None,
        Some(wanted) => Some(column::named(&table, &columns, wanted)?),
        None => column::for_the_sheet(&table, &columns, &students, &marks.title),
    };
    let mut warnings = Vec::new();
    let (owners, unmatched) = owners(&table, &Class(&students), &marks.rows, choices, &mut warnings)?;

    let figure = figures_for(&table);
    let out_of = marks.rows.iter().filter_map(|row| row.out_of).fold(0.0, f64::max);
    let mut values = BTreeMap::new();
    let title = column.map_or_else(|| defused(&marks.title), |column| table.header()[column].trim().into());
    match column {
        Some(column) => warnings.extend(scale_warning(&table, column, out_of)),
        None => {
            values.extend((0..table.rows.len()).map(|row| (row, String::new())));
            values.insert(0, title.clone());
            values.extend(points_row(&table).map(|row| (row, figure(out_of))));
            warnings.push(format!("The marks are in a new column, “{}”, at the end.", clipped(&title, 60)));
        }
    }
    values.extend(owners.iter().filter_map(|(student, row)| Some((students[*student].row, figure(row.score?)))));
    let width = table.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    Ok(FilledRoster {
        text: table.with_cells(column.unwrap_or(width), &Vec::from_iter(values)),
        column: title,
        columns: columns.iter().map(|column| table.header()[*column].trim().into()).collect(),
        filled: owners.len(),
        unmatched,
        students: students.iter().map(|student| (table.rows[student.row].line, student.label.clone())).collect(),
        warnings,
    })
}

type Owners<'a> = BTreeMap<usize, &'a MarkRow>;

/// Gives the row of marks that counts for each student who has one, and the indexes of the rows that belong to no one.
fn owners<'a>(
    table: &Table,
    class: &Class,
    rows: &'a [MarkRow],
    choices: &RosterChoices,
    warnings: &mut Vec<String>,
) -> Result<(Owners<'a>, Vec<usize>)> {
    let mut claims: BTreeMap<usize, Vec<(usize, Evidence)>> = BTreeMap::new();
    let mut unmatched = Vec::new();
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_only_text) {
        let stated = choices.matches.iter().rfind(|(chosen, _)| *chosen == index);
        let owner = match stated {
            Some((_, student)) => Some((stated_student(table, class, student)?, Evidence::Stated)),
            None => class.owner_of(row),
        };
        match owner {
            Some((student, evidence)) if row.score.is_some() => {
                claims.entry(student).or_default().push((index, evidence))
            }
            Some(_) => {}
            None => unmatched.push(index),
        }
    }
    let mut owners = Owners::new();
    for (student, claims) in claims {
        let label = clipped(&class.0[student].label, 80);
        let surest = claims
            .iter()
            .map(|(_, evidence)| *evidence)
            .fold(Evidence::TypedName, |one, other| if other > one { other } else { one });
        let (own, others): (Vec<_>, Vec<_>) = claims.into_iter().partition(|(_, evidence)| *evidence == surest);
        // Someone else may have typed this student's name.
        unmatched.extend(others.iter().map(|(index, _)| *index));
        let Some(row) = own.last().map(|(index, _)| &rows[*index]) else { continue };
        if own.len() > 1 {
            warnings.push(format!("{label} has {} hand-ins. The last one counts.", own.len()));
        }
        let typed =
            row.name.as_deref().filter(|_| row.link.is_some() && surest != Evidence::Stated).unwrap_or_default();
        let named = class.called(typed);
        if !named.is_empty() && !named.contains(&student) {
            warnings.push(format!(
                "The hand-in of {label} was made under another student’s name, “{}”.",
                clipped(typed, 60)
            ));
        }
        owners.insert(student, row);
    }
    unmatched.sort_unstable();
    Ok((owners, unmatched))
}

fn stated_student(table: &Table, class: &Class, stated: &str) -> Result<usize> {
    let line = stated.strip_prefix("line ").and_then(|line| line.parse::<usize>().ok());
    let on_that_line = class.0.iter().position(|student| Some(table.rows[student.row].line) == line);
    match on_that_line.map_or_else(|| class.called(stated), |student| vec![student])[..] {
        [only] => Ok(only),
        [] => Err(Error::invalid(format!("no student is called “{}”", clipped(stated, 60)))),
        _ => Err(Error::invalid(format!("several students are called “{}”; give an id", clipped(stated, 60)))),
    }
}

/// Gives the function that spells a mark. Where a spreadsheet parts its cells by semicolons, it has a decimal comma.
fn figures_for(table: &Table) -> impl Fn(f64) -> String + use<> {
    let has_decimals_with = |sign: char| {
        let mut cells = table.rows.iter().flat_map(|row| &row.cells);
        cells.any(|cell| {
            cell.contains(sign)
                && cell.matches(['.', ',']).count() == 1
                && parse_number(&cell.replace(sign, ".")).is_some()
        })
    };
    let has_commas = !has_decimals_with('.') && (table.delimiter == b';' || has_decimals_with(','));
    move |mark| if has_commas { number(mark).replace('.', ",") } else { number(mark) }
}

fn points_row(table: &Table) -> Option<usize> {
    table.rows.iter().take(4).position(|row| row.cell(0).eq_ignore_ascii_case(POINTS_POSSIBLE))
}

/// Marks are never scaled, so the lecturer has to know if the gradebook expects another total.
fn scale_warning(table: &Table, column: usize, out_of: f64) -> Option<String> {
    let of_moodle =
        || table.header().iter().position(|title| words(title) == ["maximum", "grade"]).map(|column| (1, column));
    let (row, column) = points_row(table).map(|row| (row, column)).or_else(of_moodle)?;
    let most = parse_number(&table.rows.get(row)?.cell(column).replace(',', "."))?;
    let [most_in_words, ours] = [most, out_of].map(number);
    (most != out_of && out_of > 0.0).then(|| format!("The gradebook’s column is out of {most_in_words}, but these marks are out of {ours}. They have not been scaled."))
}
