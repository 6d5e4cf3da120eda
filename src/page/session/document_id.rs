use crate::store::{Key, Student};
use faultline_scene::{Activity, Homework, LabId, LessonSource, Scene};
use faultline_service::classroom::seeds::fnv_1a;

/// Says which document a scene belongs in. Two scenes with the same id take each other's place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DocumentId {
    pub lab: LabId,
    purpose: Purpose,
}

/// Pages and questions are numbered from 1. A scene that has no input yet, such as a sheet's front page, has number 0.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Purpose {
    Playing,
    LessonPage { lesson: u64, number: usize },
    Question { student: Student, number: usize, is_handed_in: bool },
}

impl DocumentId {
    pub fn of_lab(lab: LabId) -> Self {
        Self { lab, purpose: Purpose::Playing }
    }

    pub fn of(scene: &Scene) -> Self {
        let shown = |number: Option<usize>| if scene.awaits_input() { 0 } else { number.unwrap_or(0) };
        let purpose = match &scene.activity {
            Activity::Exploring | Activity::Writing { .. } => Purpose::Playing,
            Activity::Lesson { source, page } => {
                let lesson = match source {
                    LessonSource::BuiltIn(name) => fnv_1a(name),
                    LessonSource::Markdown(markdown) => fnv_1a(markdown),
                };
                Purpose::LessonPage { lesson, number: shown(*page) }
            }
            Activity::Homework(homework) => Purpose::Question {
                student: Self::student_of(homework),
                number: shown(homework.question),
                is_handed_in: homework.is_handed_in,
            },
        };
        Self { lab: scene.lab, purpose }
    }

    /// Gives the owner of the documents of some homework. A student who has not given their name has the empty one.
    pub(super) fn student_of(homework: &Homework) -> Student {
        Student::new(&homework.sheet.identity(), homework.student.as_deref().unwrap_or_default())
    }

    pub(super) fn with_student(mut self, owner: Student) -> Self {
        if let Purpose::Question { student, .. } = &mut self.purpose {
            *student = owner;
        }
        self
    }

    /// Tells whether this is the document in which the user plays with a lab.
    pub fn is_a_lab(self) -> bool {
        self.purpose == Purpose::Playing
    }

    pub fn belongs_to(self, owner: Student) -> bool {
        matches!(self.purpose, Purpose::Question { student, .. } if student == owner)
    }

    /// Gives the name under which the tab's storage has the document. This is a released format.
    pub fn spelling(self) -> String {
        let lab = self.lab.id();
        match self.purpose {
            Purpose::Playing => lab.into(),
            Purpose::LessonPage { lesson, number } => format!("lesson {lesson} {number} {lab}"),
            Purpose::Question { student, number, is_handed_in } => {
                format!("{}{number} {} {lab}", Self::prefix_of(student), u8::from(is_handed_in))
            }
        }
    }

    /// Gives the text with which the spelling of each of a student's documents begins.
    pub fn prefix_of(student: Student) -> String {
        format!("{} ", Key::Name(student).spelling())
    }
}
