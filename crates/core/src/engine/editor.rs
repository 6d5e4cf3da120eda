use super::simple_editor::SimpleEditor;
use super::tuning::Tuning;
use crate::draft::{Field, Form};
use crate::text::parsed::Parsed;
use faultline_base::{Button, Dice, Draft, Edit, Result, Value};

/// What the editor needs of a lab. It works on drafts, since what is being edited is often not valid.
pub struct InputEditor {
    /// Tells which of the lab's forms a draft is in.
    pub form: fn(&Draft) -> &'static Form,
    /// If there is one, the lab opens with it rather than with the table.
    pub simple: Option<&'static SimpleEditor>,
    pub source: Option<&'static SourceEditor>,
    pub tuning: &'static Tuning,
    /// Reads the notation, and whatever else people type for this lab. It is also given the input that is open, or null.
    pub read_typed: fn(&str, &Draft) -> Result<Parsed>,
    /// After an edit from one draft to another, takes out of the view and the recording what no longer describes it.
    pub drop_outdated: fn(&Draft, &Draft, &mut Value, &mut Value),
    /// A row that can be added to the table with this key.
    pub new_row: fn(&str, &Draft) -> Value,
    /// The kinds of random input on offer.
    pub generators: &'static [&'static Tool],
    /// The other buttons under the editor.
    pub tools: &'static [&'static Tool],
    /// What Help says about typing this lab's input, beyond what holds for every lab.
    pub typing_help: &'static str,
}

impl InputEditor {
    /// None unless the draft is source code.
    pub fn source_in<'d>(&self, draft: &'d Draft) -> Option<&'d str> {
        draft.get(self.source?.field.key).text()
    }

    pub fn tool(&self, name: &str) -> Option<&'static Tool> {
        self.generators.iter().chain(self.tools).copied().find(|tool| tool.name == name)
    }
}

/// For a lab that also takes source code as its input.
pub struct SourceEditor {
    /// Holds the whole text. An error's place has the line as its row.
    pub field: &'static Field,
    /// Says which edition of the language the text is in.
    pub edition: &'static Field,
    /// The years that it may hold. The first is the default.
    pub editions: &'static [u32],
    /// What the lab's usual form of input is called beside it.
    pub plain_label: &'static str,
    /// One line under the editor.
    pub hint: &'static str,
    /// The question of how much of the language is taken, and its answer.
    pub subset: (&'static str, &'static str),
}

impl SourceEditor {
    pub fn input(&self, text: &str) -> Draft {
        Value::map(vec![(self.field.key.into(), text.into())])
    }

    /// Another text, in the edition that `before` states.
    pub fn with_text(&self, before: &Draft, text: &str) -> Draft {
        let mut input = self.input(text);
        input.set(self.edition.key, before.get(self.edition.key).clone());
        input
    }
}

/// A button that changes the draft.
pub struct Tool {
    pub name: &'static str,
    pub label: &'static str,
    pub apply: fn(&mut Draft, &mut Dice),
    pub is_offered: fn(&Draft) -> bool,
    /// Whether the view, and what a real system recorded, no longer fit the draft afterwards.
    pub resets_view: bool,
}

impl Tool {
    pub const fn new(name: &'static str, label: &'static str, apply: fn(&mut Draft, &mut Dice)) -> Self {
        Self { name, label, apply, is_offered: |_| true, resets_view: false }
    }

    pub const fn offered_if(self, is_offered: fn(&Draft) -> bool) -> Self {
        Self { is_offered, ..self }
    }

    pub const fn resetting_view(self) -> Self {
        Self { resets_view: true, ..self }
    }

    pub fn button(&self) -> Button {
        Button::new(self.label, Edit::Tool(self.name.into()))
    }
}
