//! The names under which pieces of work are stored.

use faultline_scene::Homework;
use faultline_service::classroom::seeds::hash;

/// One student at one sheet. Case and spacing make no difference to a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Student {
    sheet: u64,
    name: u64,
}

impl Student {
    pub fn new(sheet: &str, name: &str) -> Self {
        Self { sheet: hash(sheet), name: hash(name) }
    }

    /// The student who does this homework, once they have given a name.
    pub fn of(homework: &Homework) -> Option<Self> {
        Some(Self::new(&homework.sheet.identity(), homework.student.as_deref()?))
    }

    pub fn has_the_sheet_of(self, other: Self) -> bool {
        self.sheet == other.sheet
    }
}

/// Each answer is stored by itself, so that two tabs can work on different questions without getting in each other's way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    /// The student's name, as they first spelt it.
    Name(Student),
    /// The link of the answer to the question with this number. It is empty if the answer was undone.
    Answer(Student, usize),
    /// The link that the student was given on handing in.
    HandIn(Student),
    /// A lecturer's `Sheet`, as JSON.
    Sheet(u64),
    /// A lecturer's lesson, as Markdown.
    Lesson(u64),
}

impl Key {
    pub fn student(self) -> Option<Student> {
        match self {
            Self::Name(student) | Self::Answer(student, _) | Self::HandIn(student) => Some(student),
            Self::Sheet(_) | Self::Lesson(_) => None,
        }
    }

    /// The key as the browser's storage has it. This is a released format.
    pub fn spelling(self) -> String {
        match self {
            Self::Name(Student { sheet, name }) => format!("name {sheet} {name}"),
            Self::Answer(Student { sheet, name }, question) => format!("answer {sheet} {name} {question}"),
            Self::HandIn(Student { sheet, name }) => format!("hand-in {sheet} {name}"),
            Self::Sheet(id) => format!("sheet {id}"),
            Self::Lesson(id) => format!("lesson {id}"),
        }
    }

    pub fn read(spelling: &str) -> Option<Self> {
        let mut words = spelling.split(' ');
        let kind = words.next()?;
        let mut number = || words.next()?.parse::<u64>().ok();
        Some(match kind {
            "name" => Self::Name(Student { sheet: number()?, name: number()? }),
            "answer" => Self::Answer(Student { sheet: number()?, name: number()? }, number()? as usize),
            "hand-in" => Self::HandIn(Student { sheet: number()?, name: number()? }),
            "sheet" => Self::Sheet(number()?),
            "lesson" => Self::Lesson(number()?),
            _ => return None,
        })
    }
}
