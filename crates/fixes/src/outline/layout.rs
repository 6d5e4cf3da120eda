//! Edits that keep the layout of the text: its lines, its indentation and its comments.

use super::{Form, Node};
use crate::edit::Edit;
use faultline_base::words::clipped;
use std::ops::Range;

impl<'o> Node<'o> {
    /// Returns the number of its first line, from 1.
    pub fn line(self) -> usize {
        self.outline.text[..self.start()].matches('\n').count() + 1
    }

    /// Returns its text on one short line, for a title.
    pub fn quoted(self) -> String {
        clipped(&self.text().split_whitespace().collect::<Vec<_>>().join(" ").replace(" .", "."), 32)
    }

    /// Returns the white space before it, if it starts its line.
    fn indentation(self) -> Option<&'o str> {
        let before = self.outline.text[..self.start()].rsplit('\n').next()?;
        before.trim().is_empty().then_some(before)
    }

    /// Returns what sets a neighbouring statement apart from this one.
    pub fn separator(self) -> String {
        self.indentation().map_or(" ".into(), |indentation| format!("\n{indentation}"))
    }

    /// Puts another statement or an attribute before this node.
    pub fn preceded_by(self, text: &str) -> Edit {
        Edit::insert(self.start(), format!("{text}{}", self.separator()))
    }

    /// Returns the bytes of a statement together with its comments: those on the lines above it, and one that ends its line.
    pub fn with_comments(self) -> Range<usize> {
        let text = self.outline.text;
        let rest = text[self.end()..].lines().next().unwrap_or_default();
        let end = self.end() + if rest.trim_start().starts_with("//") { rest.trim_end().len() } else { 0 };
        let mut start = self.start();
        while self.indentation().is_some()
            && let Some((above, _)) = text[..start].rsplit_once('\n')
            && let Some(comment) = above.rsplit('\n').next().map(str::trim_start).filter(|line| line.starts_with("//"))
        {
            start = above.len() - comment.len();
        }
        start..end
    }

    /// Returns its text in a form that a method can be called on.
    pub fn as_receiver(self) -> String {
        let needs_brackets = [Form::Borrow, Form::Deref, Form::Operator, Form::Range, Form::Closure]
            .into_iter()
            .any(|form| self.is(form));
        if needs_brackets { format!("({})", self.text()) } else { self.text().into() }
    }
}
