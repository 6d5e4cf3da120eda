use super::numbers::Quantity;

/// What a column is for. One title may belong to several headings; the kind of table settles which.
#[derive(PartialEq)]
pub struct Heading {
    /// For a parameter, the name is its key in the input.
    pub name: &'static str,
    /// The titles that people give such a column, between spaces, as `split_title` gives them. Earlier ones are
    /// preferred.
    pub titles: &'static str,
    pub content: Content,
}

pub const fn heading(name: &'static str, titles: &'static str, content: Content) -> Heading {
    Heading { name, titles, content }
}

pub static ID: Heading = heading(
    "id",
    "id ids identifier objectid objid survivorid recordid name object obj survivor record label item handle timer task",
    Content::Name,
);

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    Name,
    /// A word, in upper or lower case.
    Verb,
    Number(Quantity<'static>),
    /// A number or a word.
    Key,
    /// A count, or one of these words that mean "none".
    CountOr(&'static [&'static str]),
    /// The row's place in its table, counted from 0 or from 1. The text is the advice to give when the places are
    /// wrong.
    Position(&'static str),
    /// One value for the whole input. It may also stand in a row of its own, as `title, value`.
    Parameter(Quantity<'static>),
    /// A parameter that is one of these few words. A column with this title but other contents is not taken for it.
    OneOf(&'static [&'static str]),
}

impl Heading {
    /// Tells how far down the heading's titles this one is, or None if it is not among them.
    pub fn rank(&self, title: &str) -> Option<usize> {
        self.titles.split(' ').position(|known| known == title)
    }

    pub fn is_parameter(&self) -> bool {
        matches!(self.content, Content::Parameter(_) | Content::OneOf(_))
    }

    pub fn may_hold(&self, cell: &str) -> bool {
        !matches!(self.content, Content::OneOf(words) if !words.contains(&&*cell.to_lowercase()))
    }

    /// Tells what kind of number the column holds, or None if it holds words. `unit` is the one that the file gives for
    /// sizes.
    pub fn quantity<'a>(&self, unit: &'a str) -> Option<Quantity<'a>> {
        match self.content {
            Content::Name | Content::Verb | Content::OneOf(_) => None,
            Content::Key => Some(Quantity::Decimal),
            Content::CountOr(_) | Content::Position(_) => Some(Quantity::Count),
            Content::Number(Quantity::Bytes(_)) | Content::Parameter(Quantity::Bytes(_)) => Some(Quantity::Bytes(unit)),
            Content::Number(quantity) | Content::Parameter(quantity) => Some(quantity),
        }
    }
}
