//! Writes statements and their parts as a program has them.

use super::{Action, FieldName, Path, Program, Source, USUAL_SIZE};

impl Program {
    /// Writes a field as an object's box shows it: `next`, or `[2]`.
    pub fn field_text(&self, field: FieldName) -> String {
        match field {
            FieldName::Named(name) => self.name(name).into(),
            FieldName::Element(index) => format!("[{index}]"),
        }
    }

    /// Writes a field as it follows the path to its object: `.next`, or `[2]`.
    pub fn field_suffix(&self, field: FieldName) -> String {
        let dot = if matches!(field, FieldName::Named(_)) { "." } else { "" };
        format!("{dot}{}", self.field_text(field))
    }

    /// Writes the variable of a path, and as many of its fields as `length` says.
    pub fn path_text(&self, path: &Path, length: usize) -> String {
        let fields = path.fields[..length].iter().map(|&field| self.field_suffix(field));
        std::iter::once(self.name(path.variable).to_string()).chain(fields).collect()
    }

    pub fn action_text(&self, action: &Action) -> String {
        let whole = |path: &Path| self.path_text(path, path.fields.len());
        let source = |source: &Source| match *source {
            Source::Null => "null".into(),
            Source::New { class, size: USUAL_SIZE } => format!("new {}", self.name(class)),
            Source::New { class, size } => format!("new {}({size})", self.name(class)),
            Source::Read(ref path) => whole(path),
        };
        match action {
            Action::Assign(target, value) => format!("{} = {}", whole(target), source(value)),
            Action::Append(list, value) => format!("{}.add({})", whole(list), source(value)),
            Action::MinorCollection => "gc".into(),
            Action::FullCollection => "full gc".into(),
        }
    }
}
