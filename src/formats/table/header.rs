//! What the titles of columns mean, and which kind of table they make.

use super::grid::Row;
use crate::engine::Result;
use crate::engine::lab::Lab;
use crate::engine::words::{clipped, listed};
use crate::labs::{heap::HeapErase, regions::Regions, tenuring::Tenuring};
use std::collections::HashSet;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Id,
    Age,
    Size,
    Birth,
    Death,
    Key,
    Slot,
    Verb,
    Left,
    Right,
    Point,
    Relation,
    /// Several points in a cell, for the field of this key.
    Points(&'static str),
    Parameter(&'static str),
}

use Role::*;

/// A title may have several roles; the kind of table settles which. Within a role, earlier titles are preferred.
const TITLES: [(Role, &str); 20] = [
    (
        Id,
        "id ids identifier objectid objid survivorid recordid name object obj survivor record label item handle timer task",
    ),
    (Age, "age ages objectage gcage"),
    (Size, "size sizes objectsize bytes"),
    (Birth, "birth born allocated created"),
    (Death, "death dies died dead freed"),
    (Key, "key keys priority prio deadline value"),
    (Slot, "slot position pos index"),
    (Verb, "op ops operation operations do action command verb"),
    (Left, "region regions left lifetime longer sup superset"),
    (Right, "right outlives contains shorter sub subset value"),
    (Point, "point location"),
    (Relation, "field relation kind type"),
    (Points("demands"), "demands demand live liveat points"),
    (Points("universal"), "universal univ"),
    (Points("forbidden"), "forbidden forbid"),
    (Parameter("capacity"), "capacity survivorcapacity"),
    (Parameter("ratio"), "ratio targetratio targetsurvivorratio"),
    (Parameter("max_threshold"), "maxthreshold maximumthreshold maxtenuringthreshold"),
    (Parameter("collections"), "collections"),
    (Parameter("index"), "erase eraseindex index"),
];

pub const KNOWN_COLUMNS: &str = "it needs age and size (survivors), size and birth (objects), id and key (slots), op, id and \
                                 key (a script), left and right (constraints), or region and demands (points)";

/// In bytes, with its unit.
const LONGEST_TITLE: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Objects,
    Survivors,
    Operations,
    Slots,
    Regions,
}

const SETTINGS: [Role; 4] =
    [Parameter("capacity"), Parameter("ratio"), Parameter("max_threshold"), Parameter("collections")];

impl Layout {
    const ALL: [Self; 5] = [Self::Survivors, Self::Objects, Self::Operations, Self::Slots, Self::Regions];

    pub fn lab(self) -> &'static dyn Lab {
        match self {
            Self::Objects | Self::Survivors => &Tenuring,
            Self::Operations | Self::Slots => &HeapErase,
            Self::Regions => &Regions,
        }
    }

    /// The input's field, and the roles of its cells in order.
    pub fn field(self) -> (&'static str, &'static [Role]) {
        match self {
            Self::Objects => ("objects", &[Id, Size, Birth, Death]),
            Self::Survivors => ("survivors", &[Id, Age, Size]),
            Self::Operations => ("ops", &[Verb, Id, Key]),
            Self::Slots => ("slots", &[Id, Key]),
            Self::Regions => ("regions", &[Left, Right, Relation]),
        }
    }

    fn required(self) -> &'static [Role] {
        match self {
            Self::Objects => &[Size, Birth],
            Self::Survivors => &[Age, Size],
            Self::Operations => &[Verb],
            Self::Slots => &[Key],
            Self::Regions => &[Left],
        }
    }

    fn further(self) -> &'static [Role] {
        match self {
            Self::Objects => &SETTINGS,
            Self::Survivors => &SETTINGS[..3],
            Self::Operations => &[],
            Self::Slots => &[Slot, Parameter("index")],
            Self::Regions => &[Point, Points("demands"), Points("universal"), Points("forbidden")],
        }
    }
}

/// A title in lower case without spaces and signs, and the unit that follows it: `Size (KiB)`, `size_kb`.
pub fn split_title(title: &str) -> (String, &str) {
    if title.len() > LONGEST_TITLE {
        return (String::new(), "");
    }
    let in_brackets = title.split_once(['(', '[']).map(|(name, unit)| (name, unit.trim_end_matches([')', ']', ':'])));
    let last_word = || title.rsplit_once([' ', '_', '/', '-']).filter(|(_, word)| super::numbers::unit(word).is_some());
    let (name, unit) = in_brackets.or_else(last_word).unwrap_or((title, ""));
    let name = name.trim_end().trim_end_matches(" in").trim_end_matches("_in");
    (
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect(),
        unit.trim().trim_start_matches("in "),
    )
}

/// How far down a role's titles this one is.
fn rank(role: Role, name: &str) -> Option<usize> {
    TITLES.iter().find(|(known, _)| *known == role)?.1.split(' ').position(|title| title == name)
}

pub fn parameter_named(title: &str) -> Option<&'static str> {
    let name = split_title(title).0;
    TITLES.iter().find_map(|(role, _)| if let Parameter(key) = role { rank(*role, &name).map(|_| *key) } else { None })
}

pub fn is_title(text: &str) -> bool {
    // This is asked of nearly every name in a table.
    static ALL: LazyLock<HashSet<&str>> =
        LazyLock::new(|| TITLES.iter().flat_map(|(_, titles)| titles.split(' ')).collect());
    ALL.contains(&*split_title(text).0)
}

pub fn is_verb(word: &str) -> bool {
    ["push", "pop", "erase", "update"].iter().any(|verb| verb.eq_ignore_ascii_case(word))
}

pub fn listed_titles(titles: &[&str]) -> String {
    listed(titles.iter().map(|title| format!("“{}”", clipped(title, 30))), 8)
}

pub struct Header {
    pub layout: Layout,
    pub columns: Vec<(Role, usize)>,
    pub titles: Vec<String>,
}

impl Header {
    pub fn of(row: &Row, labs: &[&dyn Lab]) -> Option<Self> {
        // Most rows are data, and this spares them the search. A name in quotes is never a title.
        let may_be_title = |cell: &str| cell.starts_with(|c: char| c.is_alphabetic() || c == '*');
        if !row.filled().any(|cell| may_be_title(cell) && is_title(cell))
            || row.filled().any(|cell| cell.contains(" # "))
        {
            return None;
        }
        let names: Vec<String> =
            row.cells.iter().map(|cell| if may_be_title(cell) { split_title(cell).0 } else { String::new() }).collect();
        let layouts = labs
            .iter()
            .flat_map(|lab| Layout::ALL.into_iter().filter(|layout| layout.lab().about().id == lab.about().id));
        let headers = layouts.filter_map(|layout| {
            let mut columns: Vec<(Role, usize)> = Vec::new();
            for &role in layout.field().1.iter().chain(layout.further()) {
                let free =
                    names.iter().enumerate().filter(|(column, _)| columns.iter().all(|taken| taken.1 != *column));
                let best = free.filter_map(|(column, name)| Some((rank(role, name)?, column))).min();
                columns.extend(best.map(|(_, column)| (role, column)));
            }
            let header = Self { layout, columns, titles: row.cells.clone() };
            layout.required().iter().all(|role| header.column(*role).is_some()).then_some(header)
        });
        headers.rev().max_by_key(|header| (header.layout.required().len(), header.columns.len()))
    }

    /// For a table without a header, whose columns are in the contract's order.
    pub fn assumed(layout: Layout, width: usize) -> Self {
        let columns: Vec<_> = layout.field().1.iter().copied().zip(0..width).collect();
        Self { layout, titles: columns.iter().map(|(role, _)| format!("{role:?}").to_lowercase()).collect(), columns }
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.columns.iter().find(|(known, _)| *known == role).map(|(_, column)| *column)
    }

    pub fn unused(&self) -> impl Iterator<Item = &str> {
        let is_unused =
            |(column, title): &(usize, &String)| !title.is_empty() && self.columns.iter().all(|used| used.1 != *column);
        self.titles.iter().enumerate().filter(is_unused).map(|(_, title)| &**title)
    }

    pub fn check_distinct(&self, row: &Row) -> Result<()> {
        let used: Vec<String> = self.columns.iter().map(|(_, column)| split_title(&self.titles[*column]).0).collect();
        match self.unused().find(|title| used.contains(&split_title(title).0)) {
            Some(title) => Err(row.error(format!("two columns are called “{title}”; remove or rename one"))),
            None => Ok(()),
        }
    }
}
