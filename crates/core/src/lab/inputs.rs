use super::{ChangedDefault, Conventions};
use crate::draft::{Field, FieldShape, Kind, Schema};
use crate::host::Module;
use faultline_base::RealFigures;
use faultline_base::ViewOptions;
use faultline_base::{Draft, Value};

/// The fields of a lab's inputs. Links, files and homework are read by these.
pub struct Inputs {
    /// The fields of all the lab's kinds of input.
    pub fields: &'static Schema,
    /// Tells which of those fields belong to the kind of input that a draft is, valid or not.
    pub schema_of: fn(&Draft) -> &'static Schema,
    /// The options of the lab's picture, which links hold beside the input.
    pub view_options: &'static Schema,
    /// The fields that a student may change when tuning, each of which has a slider.
    pub tunable: &'static [&'static Field],
    /// A lab has this if its input can be a program's text.
    pub source: Option<&'static SourceInput>,
    pub conventions: Option<&'static dyn Conventions>,
    pub changed_default: Option<&'static ChangedDefault>,
    /// Given an input and Python that were stored with version 1, this gives the source that keeps their result. It returns
    /// None if the source can stay as it is.
    pub migrated_python: fn(&Draft, &str) -> Option<String>,
    /// This is given the input before and after an edit, the view and the real system's figures. It takes out of the
    /// last two whatever no longer describes the input.
    pub drop_outdated: fn(&Draft, &Draft, &mut ViewOptions, &mut RealFigures),
}

impl Inputs {
    /// Gives the program's text, if that is what the draft is.
    pub fn source_in<'d>(&self, draft: &'d Draft) -> Option<&'d str> {
        draft.get(self.source?.field.key).text()
    }

    /// If the draft's main field is a script, gives that field and the text in it. Unlike a [`SourceInput`], a script is
    /// a plain input, and is edited in the Input tab.
    pub fn script_in<'d>(&self, draft: &'d Draft) -> Option<(&'static Field, &'d str)> {
        let main = (self.schema_of)(draft)[0];
        draft.get(main.key).text().filter(|_| main.shape == FieldShape::Single(Kind::Lines)).map(|text| (main, text))
    }

    /// Gives the text of a draft that is a program or a script.
    pub fn text_in<'d>(&self, draft: &'d Draft) -> Option<&'d str> {
        self.source_in(draft).or_else(|| Some(self.script_in(draft)?.1))
    }
}

/// Describes an input that is a program's text.
pub struct SourceInput {
    /// The field that holds the whole text. The place of an error in it has the line as its row.
    pub field: &'static Field,
    /// The field that says which edition of the language the text is in.
    pub edition: &'static Field,
    /// The years that `edition` may hold. The first is the default.
    pub editions: &'static [u32],
    /// What the page calls the lab's plain input, where it offers the two side by side.
    pub plain_label: &'static str,
    /// The option of the view that asks for the program's borrows, in place of the steps of its check.
    pub borrows: &'static Field,
    pub running: Running,
    /// A question about how much of the language is understood, and its answer.
    pub subset: (&'static str, &'static str),
}

/// Describes how a program is run, rather than checked.
pub struct Running {
    /// The module that runs it.
    pub interpreter: Module,
    /// The option of the view that asks for the program's own steps.
    pub switch: &'static Field,
    /// The option of the view that names the test to run.
    pub test: &'static Field,
}

impl SourceInput {
    pub fn input(&self, text: &str) -> Draft {
        Draft(Value::map(vec![(self.field.key.into(), text.into())]))
    }

    /// Makes an input of another text, in the edition that `before` states.
    pub fn with_text(&self, before: &Draft, text: &str) -> Draft {
        let mut input = self.input(text);
        input.set(self.edition.key, before.get(self.edition.key).clone());
        input
    }
}
