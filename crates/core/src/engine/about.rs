use super::changed_default::ChangedDefault;
use super::conventions::Conventions;
use super::editor::InputEditor;
use super::files::OwnFiles;
use crate::draft::Form;
use crate::draft::editing::merge_groups;
use crate::rules::Rulebook;
use crate::text::json;
use crate::text::parsed::Parsed;
use faultline_base::words::count;
use faultline_base::{Draft, Result, Value};

/// All that the page knows of a lab before anything runs.
pub struct About {
    /// Part of the link format.
    pub id: &'static str,
    pub title: &'static str,
    /// The headline of the stage. It fits one line.
    pub question: &'static str,
    /// One line under the question, which says why it is one.
    pub subline: &'static str,
    /// The question and the line under it, for an input that is about something else.
    pub other_headline: fn(&Draft) -> Option<[&'static str; 2]>,
    /// One or two sentences for the home page.
    pub teaser: &'static str,
    /// What problem the algorithm solves.
    pub intro: &'static str,
    /// The names and titles of `Teaching::lessons`, for the page, whose module does not hold their texts.
    pub lesson_titles: &'static [(&'static str, &'static str)],
    /// Where the model differs from the real system.
    pub reality: &'static str,
    /// The case of the Failure Map archive that its bug comes from.
    pub credit: Option<&'static str>,
    /// Checks, phases and strategies keep their released names in the API. For these, the page has plainer words.
    pub shown_names: &'static [(&'static str, &'static str)],
    /// The name of a phase that repeats, and the label of a button that skips to the next one.
    pub skipping: Option<(&'static str, &'static str)>,
    /// The checks that no condition can break. The page shows them only if something else has.
    pub unfailing_checks: &'static [&'static str],
    /// That of the default convention.
    pub rulebook: &'static Rulebook,
    pub conventions: Option<&'static Conventions>,
    pub changed_default: Option<&'static ChangedDefault>,
    /// The first is the default. Empty if there is only one way to run.
    pub strategies: &'static [&'static str],
    /// The first is the one that the lab opens on.
    pub examples: &'static [Example],
    /// The fields of all forms of input.
    pub fields: &'static Form,
    /// The fields of the lab's `View`, for links to hold.
    pub view_options: &'static Form,
    pub editor: &'static InputEditor,
    pub files: &'static OwnFiles,
}

impl About {
    pub fn default_strategy(&self) -> &'static str {
        self.strategies.first().unwrap_or(&"")
    }

    pub fn headline(&self, input: &Draft) -> [&'static str; 2] {
        (self.other_headline)(input).unwrap_or([self.question, self.subline])
    }

    /// Fails if the input states a convention that there is not.
    pub fn rulebook_for(&self, input: &Draft) -> Result<&'static Rulebook> {
        self.conventions.map_or(Ok(self.rulebook), |conventions| (conventions.rulebook)(input))
    }

    pub fn is_of_convention(&self, key: &str) -> bool {
        self.conventions.is_some_and(|conventions| conventions.fields.iter().any(|field| field.key == key))
    }

    /// The input with only the fields that state its convention.
    pub fn convention_of(&self, input: &Draft) -> Draft {
        let stated = input.entries().iter().filter(|(key, value)| self.is_of_convention(key) && !value.is_null());
        Value::map(stated.cloned().collect())
    }

    /// The input under the convention that `current` states. None if that states none, or if the input has its own.
    pub fn in_convention_of(&self, input: &Draft, current: &Draft) -> Option<Draft> {
        let [is_stated, is_chosen] = [input, current].map(|draft| !self.convention_of(draft).entries().is_empty());
        self.conventions.filter(|_| is_chosen && !is_stated).map(|conventions| (conventions.adopt)(input, current))
    }

    /// Whether a draft holds anything but a convention.
    pub fn has_input(&self, draft: &Draft) -> bool {
        draft.entries().iter().any(|(key, _)| !self.is_of_convention(key))
    }

    /// The input that makes the same moves under the convention of `other`.
    pub fn translated(&self, input: &Draft, other: &Draft) -> Draft {
        self.conventions.map_or_else(|| input.clone(), |conventions| (conventions.translate)(input, other))
    }

    /// What the page calls a check, a phase or a strategy.
    pub fn shown_name<'a>(&self, released: &'a str) -> &'a str {
        self.shown_names.iter().find(|(name, _)| *name == released).map_or(released, |(_, shown)| shown)
    }

    /// The form that a draft is in, valid or not.
    pub fn form(&self, draft: &Draft) -> &'static Form {
        (self.editor.form)(draft)
    }

    /// Reads the text view of the editor, which takes JSON too. `before` is the input that the text is typed over.
    pub fn read_text_view(&self, text: &str, before: &Draft) -> Result<Parsed> {
        let as_json = text.trim_start().starts_with('{').then(|| json::parse(text));
        match as_json {
            Some(Ok(input)) => Ok(Parsed::new(merge_groups(self.fields, &input))),
            Some(Err(error)) => (self.editor.read_typed)(text, before).map_err(|_| error),
            None => (self.editor.read_typed)(text, before),
        }
    }

    /// The rows of a draft's main table, as in "6 elements".
    pub fn size_in_words(&self, draft: &Draft) -> String {
        let table = self.form(draft)[0];
        count(draft.get(table.key).items().len(), table.rows().map_or("item", |rows| rows.noun))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExampleKind {
    /// Made to tell a story. It is not in the cases table.
    Story,
    /// One of the test cases that came with the bug. The cases table lists these first.
    Reference,
    /// A case that catches what the reference cases miss.
    Further,
    /// A story in source code. It has that code in place of a query.
    Source,
}

#[derive(Debug, PartialEq)]
pub struct Example {
    pub kind: ExampleKind,
    pub name: &'static str,
    /// The scene, as the query of a link.
    pub query: &'static str,
}

pub const fn example(kind: ExampleKind, name: &'static str, query: &'static str) -> Example {
    Example { kind, name, query }
}
