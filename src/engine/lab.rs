//! What a lab provides. The player, links, comparing and the cases table are written against these two traits.

use super::check::Check;
use super::condition::Slot;
use super::drawing::{Drawing, Viewport};
use super::edit::{Button, Dice, Edit};
use super::error::Result;
use super::form::Form;
use super::quiz::Quiz;
use super::rules::{CORRECT, Preset, Program, Question};
use super::scene::Scene;
use super::trace::Outline;
use super::value::Value;
use std::any::Any;
use std::hash::{DefaultHasher, Hash, Hasher};

/// All that is fixed about a lab.
pub struct About {
    /// Part of the link format.
    pub id: &'static str,
    pub title: &'static str,
    pub teaser: &'static str,
    /// What problem the algorithm solves.
    pub intro: &'static str,
    /// Where the model differs from the real system.
    pub reality: &'static str,
    /// The case of the Failure Map archive that it comes from.
    pub credit: &'static str,
    pub conditions: &'static [Slot],
    /// The wrong rules: `bug`, `failed-fix`, then the others.
    pub presets: &'static [Preset],
    /// The first is the default. Empty if there is only one way to run.
    pub strategies: &'static [&'static str],
    /// The first is the one that the lab opens on.
    pub examples: &'static [Example],
    /// The fields of all forms of input.
    pub fields: &'static Form,
    pub view_options: &'static Form,
}

impl About {
    pub fn all_presets(&self) -> impl Iterator<Item = &'static Preset> + use<> {
        std::iter::once(&CORRECT).chain(self.presets)
    }

    pub fn preset(&self, name: &str) -> Option<&'static Preset> {
        self.all_presets().find(|preset| preset.name == name)
    }

    pub fn default_strategy(&self) -> &'static str {
        self.strategies.first().unwrap_or(&"")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Collection {
    /// Made to tell a story; not in the cases table.
    Story,
    /// Set 1 of the reference cases.
    Reference,
    /// Cases that catch what the reference cases miss.
    Further,
}

#[derive(Debug, PartialEq)]
pub struct Example {
    pub collection: Collection,
    pub name: &'static str,
    /// The scene, as the query of a link.
    pub query: &'static str,
}

pub const fn example(collection: Collection, name: &'static str, query: &'static str) -> Example {
    Example { collection, name, query }
}

pub trait Lab: Sync {
    fn about(&self) -> &'static About;

    /// The form that this input is in, valid or not.
    fn form(&self, input: &Value) -> &'static Form;

    /// Checks an input against the contract, and gives its warnings.
    fn validate(&self, input: &Value) -> Result<Vec<String>>;

    /// Whether even a run of few steps could take long on this input, for all its small size.
    fn is_costly(&self, _input: &Value) -> bool {
        false
    }

    /// The contract's output, without keeping the steps.
    fn solve(&self, scene: &Scene, program: &Program) -> Result<Value>;

    fn run(&self, scene: &Scene, program: Program) -> Result<Box<dyn Run>>;

    /// A row that can be added to a table of this input.
    fn new_row(&self, field: &str, input: &Value) -> Value;

    /// The kinds of random input on offer.
    fn random_kinds(&self) -> Vec<Button>;

    /// The other buttons under the editor.
    fn tools(&self, input: &Value) -> Vec<Button>;

    /// Carries out an [`Edit::Tool`]. The input may be invalid. A lab whose form has a list also gets
    /// `remove-item` and `rename-item` from the table editor.
    fn use_tool(&self, tool: &str, subject: &Value, scene: &mut Scene, dice: &mut Dice);
}

/// A recorded run. Everything shown is a pure function of it and a step.
pub trait Run: Any {
    fn outline(&self) -> &Outline;

    fn program(&self) -> &Program;

    fn warnings(&self) -> &[String] {
        &[]
    }

    /// The code, with `{name}` where a condition goes.
    fn code(&self) -> &'static [&'static str];

    /// Never asked about the step at which a run halts.
    fn narrate(&self, step: usize) -> Narration;

    /// A further sentence, which the view's annotations make possible.
    fn remark(&self, _step: usize, _view: &Value) -> Option<String> {
        None
    }

    fn checks(&self, step: usize) -> Vec<Check>;

    /// Only asked of a run that finished.
    fn result(&self) -> Vec<ResultRow>;

    fn draw(&self, step: usize, view: &Value, viewport: Viewport) -> Drawing;

    /// The question to ask at a step about what comes after it, if that is a decision.
    fn quiz(&self, step: usize) -> Option<Quiz>;

    /// Whether the step leaves everything as it was, so that the player may skip it.
    fn is_idle(&self, step: usize) -> bool;

    /// Tables to show beside the picture.
    fn asides(&self, _step: usize, _scene: &Scene) -> Vec<Aside> {
        Vec::new()
    }

    /// The first step at which another run of the same lab and input does something else.
    fn parts_from(&self, other: &dyn Run) -> Option<usize>;
}

impl dyn Run {
    pub fn downcast<T: Run>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    /// The narration of any step, a halt included.
    pub fn tell(&self, step: usize) -> Narration {
        let outline = self.outline();
        let Some(halt) = outline.halt.as_ref().filter(|_| step >= outline.last) else { return self.narrate(step) };
        let blamed = halt.condition.and_then(|condition| {
            let hole = format!("{{{}}}", self.program().conditions[condition].slot.name);
            self.code().iter().position(|line| line.contains(&hole))
        });
        Narration::new(blamed.map_or_else(|| self.narrate(outline.last - 1).line, |index| index + 1), halt.sentence())
    }
}

pub struct Narration {
    /// Counted from 1.
    pub line: usize,
    pub sentence: String,
    /// The condition that decides this step.
    pub question: Option<Question>,
    /// The field and row of the input that this step is about.
    pub row: Option<(&'static str, usize)>,
}

impl Narration {
    pub fn new(line: usize, sentence: String) -> Self {
        Self { line, sentence, question: None, row: None }
    }

    pub fn asking(self, question: Question) -> Self {
        Self { question: Some(question), ..self }
    }

    pub fn about(self, field: &'static str, row: usize) -> Self {
        Self { row: Some((field, row)), ..self }
    }
}

/// One field of a result, in words.
#[derive(Clone, Debug, PartialEq)]
pub struct ResultRow {
    pub label: String,
    pub text: String,
    /// Tells results apart even where the text is cut short.
    pub digest: u64,
}

impl ResultRow {
    pub fn new(label: &str, text: String) -> Self {
        Self { label: label.into(), text, digest: 0 }
    }

    pub fn of(self, whole: &(impl Hash + ?Sized)) -> Self {
        let mut hasher = DefaultHasher::new();
        whole.hash(&mut hasher);
        Self { digest: hasher.finish(), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Aside {
    pub title: String,
    pub note: &'static str,
    /// Source code stands with the input; figures stand with the result.
    pub is_source: bool,
    pub head: Vec<&'static str>,
    pub rows: Vec<AsideRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct AsideRow {
    pub cells: Vec<String>,
    pub tone: &'static str,
    /// The token of the item that it stands for.
    pub item: String,
    pub edit: Option<Edit>,
}

impl AsideRow {
    pub fn new(cells: Vec<String>, tone: &'static str) -> Self {
        Self { cells, tone, item: String::new(), edit: None }
    }
}
