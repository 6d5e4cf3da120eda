use super::about::About;
use super::simple_editor::SimpleEditor;
use super::tuning::{Choice, Slider};
use crate::draft::Field;
use crate::draft::editing::merge_groups;
use crate::text::json;
use crate::text::parsed::Parsed;
use faultline_base::ViewOptions;
use faultline_base::{Button, Draft, Edit, Result, Rng, Value};

/// What the Input tab needs of a lab. It works on drafts, since what is being edited is often not valid.
pub trait Editor: Sync {
    /// Reads the notation, and whatever else people type for this lab. `before` is the input that is open, or null.
    fn read_typed(&self, text: &str, before: &Draft) -> Result<Parsed>;

    /// Suggests a row to add to the table with this key.
    fn new_row(&self, table: &str, input: &Draft) -> Value;

    /// Lists the kinds of random input on offer.
    fn generators(&self) -> &'static [&'static Tool];

    /// Lists the other ways to change an input at one press.
    fn tools(&self) -> &'static [&'static Tool] {
        &[]
    }

    /// Lists the kinds of input that the lab offers side by side, if it has several.
    fn kinds(&self) -> &'static [InputKind] {
        &[]
    }

    /// A lab has these if a script can be run by several algorithms.
    fn variants(&self) -> Option<&'static Variants> {
        None
    }

    /// If the lab has a simple editor, it opens with that rather than with the table.
    fn simple(&self) -> Option<&'static dyn SimpleEditor> {
        None
    }

    /// There is one slider for each of `Inputs::tunable`.
    fn sliders(&self) -> &'static [Slider] {
        &[]
    }

    fn choices(&self) -> &'static [Choice] {
        &[]
    }

    /// Gives the button under the sliders, which shows what they change.
    fn chart_button(&self, _input: &Draft, _view: &ViewOptions) -> Option<Button> {
        None
    }

    /// If a further file can be added to an input with this view, gives the label of the button that adds it.
    fn attachment_label(&self, _view: &ViewOptions) -> Option<&'static str> {
        None
    }
}

impl dyn Editor {
    pub fn tool(&self, name: &str) -> Option<&'static Tool> {
        self.generators().iter().chain(self.tools()).copied().find(|tool| tool.name == name)
    }

    /// Reads the editor's text, which may also be JSON. `before` is the input that the text is typed over.
    pub fn read_text_view(&self, about: &About, text: &str, before: &Draft) -> Result<Parsed> {
        let as_json = text.trim_start().starts_with('{').then(|| json::parse(text));
        match as_json {
            Some(Ok(json)) => Ok(Parsed::new(merge_groups(about.inputs.fields, &Draft(json)))),
            Some(Err(error)) => self.read_typed(text, before).map_err(|_| error),
            None => self.read_typed(text, before),
        }
    }
}

pub struct InputKind {
    pub label: &'static str,
    /// The first field of the schema of such an input.
    pub main_field: &'static Field,
}

/// The algorithms that can run a script.
pub struct Variants {
    pub choice: Choice,
    /// The option of the view that names another of them, to be shown beside the chosen one.
    pub beside: &'static Field,
    /// Tells whether the algorithm of this name uses the input's other fields.
    pub has_settings: fn(&str) -> bool,
}

/// A button that changes the draft.
pub struct Tool {
    pub name: &'static str,
    pub label: &'static str,
    pub apply: fn(&mut Draft, &mut Rng),
    pub is_offered: fn(&Draft) -> bool,
    /// Whether the view and a real system's figures are thrown away, because they no longer fit the draft afterwards.
    pub resets_view: bool,
    /// Whether it has a button under the editor. The other tools are in a menu.
    pub is_prominent: bool,
}

impl Tool {
    pub const fn new(name: &'static str, label: &'static str, apply: fn(&mut Draft, &mut Rng)) -> Self {
        Self { name, label, apply, is_offered: |_| true, resets_view: false, is_prominent: false }
    }

    pub const fn offered_if(self, is_offered: fn(&Draft) -> bool) -> Self {
        Self { is_offered, ..self }
    }

    pub const fn resetting_view(self) -> Self {
        Self { resets_view: true, ..self }
    }

    pub const fn prominent(self) -> Self {
        Self { is_prominent: true, ..self }
    }

    pub fn button(&self) -> Button {
        Button::new(self.label, Edit::Tool(self.name.into()))
    }
}
