//! A random user who types into every editor and field, and who then does anything else. Whatever they typed can be got
//! back, with the page's own controls, both as things stand and after a reload.
//!
//! Each piece of typing holds a number that nothing else has. A number may be lost only by typing over it, or by undoing it.

use super::browser::Browser;
use super::sheets::{PROGRAM, SIX_KEYS, WORKLOAD, program_link, sheet_of};
use super::support::{LOG, follow};
use crate::page::action::{Change, Editing, HomeworkAction, Job, LessonAction, Navigation, SheetAction, SheetField};
use crate::page::program::source::to_plain_form;
use crate::page::python::{start_from, to_pseudocode, to_python};
use crate::page::session::cells::cell_text;
use crate::page::session::lessons::{lessons, new_lesson};
use crate::page::session::{Document, EditorMode};
use crate::page::state::State;
use faultline_base::value::to_json;
use faultline_base::{Edit, Place, Rng};
use faultline_core::code::Code;
use faultline_core::draft::FieldShape;
use faultline_core::python::Starter;
use faultline_scene::examples::first_example;
use faultline_scene::{Activity, LabId, Scene, Task, link};
use faultline_service::classroom::sheet::links::for_a_class;
use std::collections::BTreeSet;

const LABS: [&str; 3] = ["#/heap", "#/regions", "#/tenuring"];
const LESSON_PAGES: [&str; 2] = ["#/heap?lesson=heap&stop=4&v=2", "#/regions?lesson=borrowing&stop=8&v=2"];
const FIELDS: [&str; 4] = ["Key to insert", "Old key", "New key", "From step"];
const QUESTIONS: usize = 5;

/// Where something was typed, which is where the user will look for it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Spot {
    /// The lab, the page of a lesson or the exercise that this link leads to.
    Link(String),
    Question(usize),
    OwnLessons,
    OwnSheets,
}

struct Typist {
    tab: Browser,
    rng: Rng,
    class_link: String,
    last_number: u32,
    owed: Vec<(Spot, String)>,
    /// The editors and fields that have been typed into, and the tasks of the questions in which that was done.
    used: BTreeSet<&'static str>,
}

impl Typist {
    fn new(seed: u64) -> Self {
        let sheet = sheet_of(&[
            ("break", "#/heap?slots=a:1,b:2,c:3&erase=0&v=2", ""),
            ("repair", SIX_KEYS, ""),
            ("write", SIX_KEYS, ""),
            ("compile", &program_link(PROGRAM), ""),
            ("tune", WORKLOAD, "- Limit (promoted too early): 0\n"),
        ]);
        let mut rng = Rng::new(seed);
        let tab = Browser::at(rng.pick(&LABS));
        let class_link = link::write(&for_a_class(&sheet));
        Self { tab, rng, class_link, last_number: 770_000, owed: Vec::new(), used: BTreeSet::new() }
    }

    fn act(&mut self) {
        let Some(document) = self.tab.state.document().filter(|open| !open.scene().awaits_input()).cloned() else {
            return self.go_somewhere();
        };
        match self.rng.below(10) {
            0..=3 => self.type_something(&document),
            4..=7 => {
                let was_in = (self.tab.state.session.visit(), shown_in(&document));
                self.press_something(&document);
                let is_another_input = was_in.0 != self.tab.state.session.visit();
                if is_another_input && was_in.1 != on_screen(&self.tab.state) && self.rng.one_in(4) {
                    self.tab.does(Editing::Undo);
                }
            }
            _ => self.go_somewhere(),
        }
    }

    fn type_something(&mut self, document: &Document) {
        self.last_number += 1;
        let number = self.last_number.to_string();
        let (scene, task) = (document.scene(), document.scene().open_task());
        let writing = self.tab.state.session.writing().cloned();
        let mut spot = spot_of(scene);
        let editor = match self.rng.below(9) {
            0 | 1 if task != Some(Task::Tune) => {
                let ending =
                    self.rng.pick(&[" # N", " N", "\ninsert N", "\n{N", "\n'N: 'a", "\n// N"]).replace('N', &number);
                self.tab.does(Change::Text(document.text().unwrap() + &ending));
                if document.work.program().is_some() { "program" } else { "text box" }
            }
            2 | 3 if document.work.program().is_none() => {
                let Some((place, typed_over)) = self.any_cell(scene) else { return };
                self.owed.retain(|(_, owed)| !typed_over.contains(owed));
                self.tab.does(Change::Cell(place, self.rng.pick(&["N", "N", "N..", "x N"]).replace('N', &number)));
                "cell"
            }
            4 | 5 if task.is_none_or(|task| matches!(task, Task::Repair | Task::Write)) => match scene.code.python() {
                Some(python) => {
                    self.tab.does(Change::Python(format!("{python}\n# {number}")));
                    "Python"
                }
                None => {
                    let condition = &scene.code_template().conditions[0];
                    let source = scene.code_template().source(&scene.code, condition);
                    self.tab.does(Change::Condition(condition.name, format!("{source} {number}")));
                    "condition"
                }
            },
            6 | 7 if writing.is_some() => {
                self.tab.does(LessonAction::Type(format!("{} {number}", writing.unwrap())));
                spot = Spot::OwnLessons;
                "lesson"
            }
            6 => {
                let name = self.rng.pick(&FIELDS);
                self.tab.does(Editing::Field(name.into(), format!("{} {number}", document.field(name))));
                "field"
            }
            8 => {
                let intro = format!("{} {number}", self.tab.state.session.sheet.sheet.intro);
                self.tab.does(SheetAction::Type(SheetField::Intro, intro));
                spot = Spot::OwnSheets;
                "sheet"
            }
            _ => return,
        };
        if matches!(spot, Spot::Link(_) | Spot::Question(_)) {
            assert!(on_screen(&self.tab.state).contains(&number), "the {editor} did not take {number}");
            if editor != "field" && self.rng.one_in(5) {
                self.tab.does(Editing::Undo);
                self.tab.does(Editing::Redo);
            }
        }
        if let Some(task) = task.filter(|_| matches!(spot, Spot::Question(_))) {
            self.used.insert(task.name());
        }
        self.owed.push((spot, number));
        self.used.insert(editor);
    }

    /// Picks a cell that may be typed in, and gives its text.
    fn any_cell(&mut self, scene: &Scene) -> Option<(Place, String)> {
        let tunable = scene.about().inputs.tunable;
        let field = self.rng.pick(if scene.open_task() == Some(Task::Tune) { tunable } else { scene.schema() });
        let table = if field.shape == FieldShape::Groups { scene.schema()[0] } else { field };
        let rows = scene.input.get(table.key).items().len();
        let place = match &field.shape {
            FieldShape::Single(_) if !scene.about().is_of_convention(field.key) => Place::field(field.key),
            FieldShape::Groups if rows > 0 => Place::cell(field.key, self.rng.below(rows), 0),
            FieldShape::Rows(layout) if rows > 0 && field.key != "ops" => {
                Place::cell(field.key, self.rng.below(rows), layout.required - 1)
            }
            _ => return None,
        };
        Some((place.clone(), cell_text(scene, field, &place)))
    }

    fn press_something(&mut self, document: &Document) {
        let (scene, choice) = (document.scene(), self.rng.below(3));
        let is_free = scene.open_task().is_none();
        let has_programs = is_free && scene.about().inputs.source.is_some();
        match self.rng.below(16) {
            0 => self.tab.does(Change::Example(self.rng.below(scene.about().examples.len()))),
            1 => self.tab.does(Change::Random(document.editor().generators()[0].button().edit)),
            2 => self.tab.does(Change::Code(scene.code_template().presets().nth(choice).unwrap().code())),
            3 => self.tab.does(Change::Code(document.own_code())),
            4 if is_free && scene.code.python().is_some() => self.tab.does(to_pseudocode(document)),
            4 | 5 if is_free && scene.code.python().is_none() => self.tab.does(to_python(document)),
            5 if is_free => self.tab.does(start_from(document, Starter::Blank)),
            6 | 7 if has_programs && document.work.program().is_some() => self.tab.does(to_plain_form(document)),
            6 | 7 if has_programs => self.tab.does(Change::ToProgram),
            6 | 7 => self.tab.does(Edit::Tool("drain".into())),
            8 => self.tab.does(Editing::SwitchEditor(self.rng.pick(&[EditorMode::Text, EditorMode::Table]))),
            9 => self.tab.does(Change::EarlierInput(choice)),
            10 => self.tab.does(Change::EarlierCode(choice)),
            11 => self.tab.does(Change::Convention(choice)),
            12 => {
                let python = b"def delete(a, i):\n    pass\n";
                self.tab.open_file(self.rng.pick(&[LOG, b"1 4 2", PROGRAM.as_bytes(), python]));
                self.tab.wait();
            }
            13 => self.tab.does(follow(link::write(&first_example(scene.lab)))),
            14 => self.tab.does(Job::Draft(first_example(LabId::FIRST), None)),
            _ => self.tab.does(SheetAction::Open(Default::default())),
        }
    }

    fn go_somewhere(&mut self) {
        let session = &self.tab.state.session;
        match self.rng.below(12) {
            0 | 1 => self.tab.does(follow(self.rng.pick(&LABS).into())),
            2 => self.tab.does(follow(self.rng.pick(&LESSON_PAGES).into())),
            3 | 4 => go_to(&mut self.tab, &Spot::Question(1 + self.rng.below(QUESTIONS)), &self.class_link),
            5 => {
                let stored = lessons(&session.store).next().map(|(_, record)| record.first().to_string());
                let markdown = stored.filter(|_| self.rng.one_in(2)).unwrap_or_else(|| new_lesson(&session.store));
                self.tab.does(Navigation::Visit(session.scene_with_input().for_writing(markdown.into()).into()));
            }
            6 => self.tab.does(follow(self.rng.pick(&["#/", "#/heap?task=break&seed=1&v=2"]).into())),
            7 | 8 => self.tab.reload(),
            way => _ = self.tab.go(if way < 11 { -1 } else { 1 }),
        }
        self.tab.wait();
    }

    /// Looks for everything that is owed, in a copy of the browser. Gives the first number that cannot be found.
    fn first_loss(&self, reloads: bool) -> Option<(Spot, String)> {
        let mut tab = self.tab.copy();
        if reloads {
            tab.reload();
            tab.wait();
        }
        let spots: BTreeSet<&Spot> = self.owed.iter().map(|(spot, _)| spot).collect();
        for spot in spots {
            let found = everything_at(&mut tab, spot, &self.class_link);
            if let Some(lost) = self.owed.iter().find(|(own, number)| own == spot && !found.contains(number)) {
                return Some(lost.clone());
            }
        }
        None
    }
}

fn spot_of(scene: &Scene) -> Spot {
    match &scene.activity {
        Activity::Homework(homework) if homework.student.is_some() => Spot::Question(homework.question.unwrap()),
        Activity::Homework(_) => Spot::Link("#/heap?task=break&seed=1&v=2".into()),
        Activity::Lesson { .. } => Spot::Link(link::write(&Scene::awaiting(scene.lab, scene.activity.clone()))),
        _ => Spot::Link(format!("#/{}", scene.lab.id())),
    }
}

fn go_to(tab: &mut Browser, spot: &Spot, class_link: &str) {
    match spot {
        Spot::Link(link) => tab.does(follow(link.clone())),
        Spot::Question(number) => {
            if tab.state.scene().and_then(|scene| scene.homework()?.student.as_ref()).is_none() {
                tab.does(follow(class_link.into()));
                tab.does(HomeworkAction::Name("Student 1".into()));
            }
            tab.does(HomeworkAction::Turn(Some(*number)));
        }
        Spot::OwnLessons | Spot::OwnSheets => {}
    }
}

/// Goes to a spot, chooses each entry of its menus in turn, and gives all the text that comes on screen.
fn everything_at(tab: &mut Browser, spot: &Spot, class_link: &str) -> String {
    go_to(tab, spot, class_link);
    let session = &tab.state.session;
    let after = |action: crate::page::action::Action| {
        let mut state = tab.state.clone();
        state.apply(action);
        state
    };
    let mut found = String::new();
    match spot {
        Spot::OwnLessons => found.extend(lessons(&session.store).flat_map(|(_, record)| record.texts())),
        Spot::OwnSheets => {
            for listed in &session.sheet.listed {
                found += &after(SheetAction::Switch(listed.key).into()).session.sheet.sheet.intro;
            }
        }
        Spot::Link(_) | Spot::Question(_) => {
            let earlier = &session.document().unwrap().earlier;
            found += &on_screen(&tab.state);
            for index in 0..earlier.inputs.len() {
                found += &on_screen(&after(Change::EarlierInput(index).into()));
            }
            for index in 0..earlier.codes.len() {
                found += &on_screen(&after(Change::EarlierCode(index).into()));
            }
        }
    }
    found
}

fn on_screen(state: &State) -> String {
    state.document().map(shown_in).unwrap_or_default()
}

/// Gives what the text box, the table, the code and the fields of a document show.
fn shown_in(document: &Document) -> String {
    let code: &Code = &document.scene().code;
    let fields = FIELDS.map(|name| document.field(name)).join(" ");
    format!("{} {} {} {fields} ", document.text().unwrap_or_default(), document.scene().input, to_json(code))
}

/// Lets many typists work, each in a tab of their own. `after_each_action` may plant a fault.
fn first_loss(after_each_action: fn(&mut State)) -> Result<BTreeSet<&'static str>, String> {
    let mut used = BTreeSet::new();
    for seed in 0..40 {
        let mut typist = Typist::new(seed);
        for action in 1..=80 {
            typist.act();
            after_each_action(&mut typist.tab.state);
            if action % 10 == 0
                && let Some((spot, number)) = typist.first_loss(action % 20 == 0)
            {
                return Err(format!("seed {seed}: after action {action}, {number} is lost from {spot:?}"));
            }
        }
        used.append(&mut typist.used);
    }
    Ok(used)
}

#[test]
fn whatever_was_typed_can_be_got_back() {
    let editors = ["Python", "cell", "condition", "field", "lesson", "program", "sheet", "text box"];
    let tasks = ["break", "compile", "repair", "tune", "write"];
    assert_eq!(first_loss(|_| {}), Ok(editors.into_iter().chain(tasks).collect()));
}

#[test]
fn a_planted_loss_is_found() {
    let faults: [fn(&mut State); 3] = [
        |state| state.session.with_document(|document| document.earlier.inputs.truncate(1)),
        |state| state.session.with_document(|document| document.earlier.codes.retain(|code| code.python().is_none())),
        |state| state.apply(Editing::Field("New key".into(), String::new())),
    ];
    for fault in faults {
        assert!(first_loss(fault).unwrap_err().contains("is lost"));
    }
}
