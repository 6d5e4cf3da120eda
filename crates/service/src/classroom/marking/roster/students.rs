//! The students of a gradebook, and which of them a hand-in belongs to.

use super::table::Table;
use crate::classroom::marking::file_names::{CourseSystem, Uploader, stem, uploader};
use crate::classroom::marking::marks::MarkRow;

/// The columns that say who a student is all stand within the first so many.
const WHO_COLUMNS: usize = 8;
const ID_WORDS: [&str; 14] = [
    "id",
    "identifier",
    "idnumber",
    "userid",
    "username",
    "login",
    "email",
    "mail",
    "number",
    "nummer",
    "matrikelnummer",
    "identifiant",
    "courriel",
    "correo",
];
const NAME_WORDS: [&str; 13] = [
    "name",
    "student",
    "surname",
    "firstname",
    "lastname",
    "fullname",
    "vorname",
    "nachname",
    "nom",
    "prenom",
    "nombre",
    "apellido",
    "nome",
];
/// Canvas has a row with this in place of a name, which has the highest mark of each column.
pub const POINTS_POSSIBLE: &str = "points possible";
/// Each of these strings starts with a plain letter, and goes on with the same letter under accents.
const ACCENTED: [&str; 16] = [
    "aàáâãäåāăą",
    "cçćč",
    "dďđð",
    "eèéêëēėęě",
    "gğ",
    "iìíîïīı",
    "lłľ",
    "nñńň",
    "oòóôõöøōő",
    "rř",
    "sśšşș",
    "tťţț",
    "uùúûüūůű",
    "yýÿ",
    "zźżž",
    "kķ",
];

/// Splits a name into its words, in lower case and without accents.
pub fn words(name: &str) -> Vec<String> {
    let plain = |letter: char| {
        ACCENTED.iter().find(|group| group.contains(letter)).and_then(|group| group.chars().next()).unwrap_or(letter)
    };
    let is_dropped = |sign: &char| ('\u{300}'..='\u{36f}').contains(sign) || ['\'', '’'].contains(sign);
    let plain: String =
        name.to_lowercase().replace('ß', "ss").chars().filter(|sign| !is_dropped(sign)).map(plain).collect();
    plain.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Which columns of a gradebook say who a student is.
pub struct WhoColumns {
    pub ids: Vec<usize>,
    pub names: Vec<usize>,
    /// The column that has the ids by which Canvas names its files.
    canvas_id: Option<usize>,
}

impl WhoColumns {
    pub fn of(header: &[String]) -> Self {
        let titles: Vec<Vec<String>> = header.iter().take(WHO_COLUMNS).map(|title| words(title)).collect();
        let has = |column: usize, known: &[&str]| {
            // An assignment may be called “Student survey (4711)”.
            let is_an_assignment =
                titles[column].iter().any(|word| word.parse::<u64>().is_ok()) || header[column].contains(':');
            !is_an_assignment && titles[column].iter().any(|word| known.contains(&word.as_str()))
        };
        let ids: Vec<usize> =
            (0..titles.len()).filter(|column| has(*column, &ID_WORDS) || titles[*column] == ["user", "name"]).collect();
        let names = (0..titles.len()).filter(|column| has(*column, &NAME_WORDS) && !ids.contains(column)).collect();
        Self { ids, names, canvas_id: titles.iter().position(|title| *title == ["id"]) }
    }

    /// Gives the index of the first column after these.
    pub fn end(&self) -> usize {
        self.ids.iter().chain(&self.names).max().map_or(0, |last| last + 1)
    }
}

pub struct Student {
    /// The index of the student's row in the table.
    pub row: usize,
    pub label: String,
    name: Vec<String>,
    /// The ids and addresses in lower case. An address is also there without its domain.
    ids: Vec<String>,
    canvas_id: Option<String>,
    /// The number that Moodle's grading worksheet gives as “Participant 1234”.
    participant: Option<String>,
}

/// A table that has passed through a data frame has `101.0` for the id 101.
fn whole(id: &str) -> &str {
    id.strip_suffix(".0").filter(|digits| digits.parse::<u64>().is_ok()).unwrap_or(id)
}

pub fn students(table: &Table, columns: &WhoColumns) -> Vec<Student> {
    let mut students = Vec::new();
    for (index, row) in table.rows.iter().enumerate().skip(1) {
        let cells = |columns: &[usize]| -> Vec<&str> {
            columns.iter().map(|column| row.cell(*column)).filter(|cell| !cell.is_empty()).collect()
        };
        let name = cells(&columns.names).join(" ");
        let given_ids: Vec<&str> = cells(&columns.ids).into_iter().map(whole).collect();
        if name.eq_ignore_ascii_case(POINTS_POSSIBLE) || (name.is_empty() && given_ids.is_empty()) {
            continue;
        }
        let local_parts = given_ids.iter().filter_map(|id| Some(id.split_once('@')?.0));
        let (title, number) =
            row.cell(0).split_at(row.cell(0).trim_end_matches(|sign: char| sign.is_ascii_digit()).len());
        let is_a_participant = columns.ids.first() == Some(&0) && title.len() > 5 && !number.is_empty();
        students.push(Student {
            row: index,
            label: given_ids.first().map_or(name.clone(), |id| format!("{name} ({id})").trim().into()),
            name: words(&name),
            ids: given_ids.iter().copied().chain(local_parts).map(str::to_lowercase).collect(),
            canvas_id: columns.canvas_id.map(|column| whole(row.cell(column)).into()),
            participant: is_a_participant.then(|| number.into()),
        });
    }
    students
}

impl Student {
    /// The words may come in any order. They may also be run together from any of them on, as in `doejo`.
    fn has_name(&self, given: &[String]) -> bool {
        let own = &self.name;
        let is_reordered = given.len() == own.len()
            && own.iter().all(|word| given.contains(word))
            && given.iter().all(|word| own.contains(word));
        let length = |words: &[String]| words.iter().map(String::len).sum::<usize>();
        let is_run_together =
            || (0..own.len()).any(|first| [&own[first..], &own[..first]].concat().concat() == given.concat());
        !own.is_empty() && length(own) == length(given) && (is_reordered || is_run_together())
    }

    fn has_id(&self, id: &str) -> bool {
        self.ids.iter().any(|own| own == id)
    }
}

/// How sure a match is.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Evidence {
    TypedName,
    FileName,
    Id,
    /// The lecturer has said so.
    Stated,
}

pub struct Class<'a>(pub &'a [Student]);

impl Class<'_> {
    fn all(&self, fits: impl Fn(&Student) -> bool) -> Vec<usize> {
        (0..self.0.len()).filter(|index| fits(&self.0[*index])).collect()
    }

    /// Finds the students who have this name, id or address.
    pub fn called(&self, text: &str) -> Vec<usize> {
        let (name, id) = (words(text), text.trim().to_lowercase());
        self.all(|student| student.has_id(&id) || student.has_name(&name))
    }

    fn by_uploader(&self, Uploader { system, id, name, .. }: Uploader) -> Vec<usize> {
        let by_the_systems_id = self.all(|student| match system {
            CourseSystem::Canvas => student.canvas_id.as_deref().map_or(student.has_id(id), |own| own == id),
            CourseSystem::Moodle => student.participant.as_deref() == Some(id),
        });
        if system == CourseSystem::Canvas || self.0.iter().any(|student| student.participant.is_some()) {
            return by_the_systems_id;
        }
        // Moodle's number is for this one assignment, so another student may have it as an id by chance.
        let named = self.called(name);
        self.all(|student| student.has_id(id))
            .into_iter()
            .filter(|index| named.is_empty() || named.contains(index))
            .collect()
    }

    /// Looks at a file that a student has named themselves, such as `hw3_jo_doe.py` or `s1234567/heap.py`.
    fn by_path(&self, path: &str) -> [Vec<usize>; 2] {
        let parts: Vec<&str> = path.split('/').map(stem).collect();
        let pieces =
            parts.iter().flat_map(|part| part.split(['_', '-', ' ', '(', ')', ','])).filter(|piece| piece.len() > 3);
        let ids: Vec<String> = parts.iter().copied().chain(pieces).map(str::to_lowercase).collect();
        let names: Vec<Vec<String>> = parts.iter().map(|part| words(part)).collect();
        let holds_the_name = |student: &Student, part: &Vec<String>| {
            student.name.len() > 1 && student.name.iter().all(|word| part.contains(word))
        };
        [
            self.all(|student| ids.iter().any(|id| student.has_id(id))),
            self.all(|student| names.iter().any(|part| student.has_name(part) || holds_the_name(student, part))),
        ]
    }

    /// Goes by the id in the file's name first, and then by names. Returns None unless exactly one student is left.
    pub fn owner_of(&self, row: &MarkRow) -> Option<(usize, Evidence)> {
        let path = row.file.as_deref().unwrap_or_default();
        let [by_id, by_file_name] = match (uploader(path), &row.sender) {
            (Some(uploader), _) => [self.by_uploader(uploader), self.called(uploader.name)],
            (None, Some(address)) => [self.all(|student| student.has_id(&address.to_lowercase())), Vec::new()],
            (None, None) => self.by_path(path),
        };
        let by_typed_name = self.called(row.name.as_deref().unwrap_or_default());
        let mut left: Option<(Vec<usize>, Evidence)> = None;
        for (found, evidence) in
            [(by_id, Evidence::Id), (by_file_name, Evidence::FileName), (by_typed_name, Evidence::TypedName)]
        {
            match &mut left {
                None if !found.is_empty() => left = Some((found, evidence)),
                Some((earlier, _)) if earlier.iter().any(|one| found.contains(one)) => {
                    earlier.retain(|one| found.contains(one))
                }
                _ => {}
            }
        }
        let (found, evidence) = left?;
        if let [only] = found[..] { Some((only, evidence)) } else { None }
    }
}
