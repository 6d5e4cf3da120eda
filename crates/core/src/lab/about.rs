use super::inputs::Inputs;
use super::wording::Wording;
use crate::code::CodeTemplate;
use crate::draft::{Field, Schema};
use faultline_base::words::count;
use faultline_base::{Draft, Result, Value};

/// What links, menus and Help need to know of a lab. The page has this for every lab, also for those that it has not
/// fetched, so it holds descriptions and no algorithm, editor or picture.
pub struct About {
    /// The lab's name in links and files.
    pub id: &'static str,
    pub title: &'static str,
    pub wording: Wording,
    pub inputs: Inputs,
    /// The conditions and presets of the default convention.
    pub code_template: &'static CodeTemplate,
    /// The ways to run the algorithm, of which the first is the default. It is empty if there is only one way.
    pub strategies: &'static [&'static str],
    /// The lab opens on the first of these.
    pub examples: &'static [Example],
    /// The name and the title of each lesson, in the order in which they are read.
    pub lesson_titles: &'static [(&'static str, &'static str)],
    /// Whether its `WholeLab` has a Python form.
    pub takes_python: bool,
    /// Whether its runs can be printed as a `TraceTable`.
    pub has_trace_tables: bool,
}

impl About {
    pub fn default_strategy(&self) -> &'static str {
        self.strategies.first().unwrap_or(&"")
    }

    /// Gives the conditions and presets for the input's convention. Fails if the input states a convention that does
    /// not exist.
    pub fn code_template_for(&self, input: &Draft) -> Result<&'static CodeTemplate> {
        self.inputs.conventions.map_or(Ok(self.code_template), |conventions| conventions.code_template(input))
    }

    pub fn is_of_convention(&self, key: &str) -> bool {
        self.inputs.conventions.is_some_and(|conventions| conventions.fields().iter().any(|field| field.key == key))
    }

    /// Gives only those fields of the input that state its convention.
    pub fn convention_of(&self, input: &Draft) -> Draft {
        let stated = input.entries().iter().filter(|(key, value)| self.is_of_convention(key) && !value.is_null());
        Draft(Value::map(stated.cloned().collect()))
    }

    /// Gives as much of an input as the search needs to know: its convention, and whether it is a script.
    pub fn outline_of(&self, input: &Draft) -> Draft {
        let mut outline = self.convention_of(input);
        if let Some((field, _)) = self.inputs.script_in(input) {
            outline.set(field.key, "".into());
        }
        outline
    }

    /// Gives the input under the convention that `current` states. Returns None if that states none, or if the input
    /// states its own.
    pub fn in_convention_of(&self, input: &Draft, current: &Draft) -> Option<Draft> {
        let [is_stated, is_chosen] = [input, current].map(|draft| !self.convention_of(draft).entries().is_empty());
        self.inputs.conventions.filter(|_| is_chosen && !is_stated).map(|conventions| conventions.adopt(input, current))
    }

    /// Tells whether a draft holds anything but a convention.
    pub fn has_input(&self, draft: &Draft) -> bool {
        draft.entries().iter().any(|(key, _)| !self.is_of_convention(key))
    }

    /// Gives the input that makes the same moves under the convention of `other`.
    pub fn translated(&self, input: &Draft, other: &Draft) -> Draft {
        self.inputs.conventions.map_or_else(|| input.clone(), |conventions| conventions.translate(input, other))
    }

    /// Gives what the page calls a check, a phase or a strategy that has this name in the API.
    pub fn shown_name<'a>(&self, released: &'a str) -> &'a str {
        self.wording.shown_names.iter().find(|(name, _)| *name == released).map_or(released, |(_, shown)| shown)
    }

    /// Gives the fields of the kind of input that a draft is, valid or not.
    pub fn schema(&self, draft: &Draft) -> &'static Schema {
        (self.inputs.schema_of)(draft)
    }

    /// Counts the rows of a draft's main table, as in "6 elements", or the lines of its script. If the main table is empty,
    /// the next one that has rows is counted.
    pub fn size_in_words(&self, draft: &Draft) -> String {
        if let Some((_, script)) = self.inputs.script_in(draft) {
            return count(script.lines().count(), "line");
        }
        let schema = self.schema(draft);
        let has_rows = |field: &&&Field| field.rows().is_some() && !draft.get(field.key).items().is_empty();
        let table = schema.iter().find(has_rows).unwrap_or(&schema[0]);
        count(draft.get(table.key).items().len(), table.rows().map_or("item", |rows| rows.noun))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExampleKind {
    /// An example that was made to tell a story. It is not among the tests.
    Story,
    /// One of the tests that came with the bug. The table of tests lists these first.
    Reference,
    /// A test that catches what the reference tests miss.
    Further,
    /// An example that is a program. Its `query` holds the program's text.
    Source,
}

#[derive(Debug, PartialEq)]
pub struct Example {
    pub kind: ExampleKind,
    pub name: &'static str,
    /// The scene, as the query of a link.
    pub query: &'static str,
    /// Whether the menu of examples has it. A test is in the table of tests, and only a few are in the menu too.
    pub is_in_the_menu: bool,
}

impl Example {
    pub const fn in_the_menu(self) -> Self {
        Self { is_in_the_menu: true, ..self }
    }
}

pub const fn example(kind: ExampleKind, name: &'static str, query: &'static str) -> Example {
    Example { kind, name, query, is_in_the_menu: matches!(kind, ExampleKind::Story | ExampleKind::Source) }
}
