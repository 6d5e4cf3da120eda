//! The menu of conventions, and how an input goes from one to another.

use super::conditions;
use super::convention::{BASE, Convention, ORDER};
use super::keys::mirror_keys;
use super::order::Order;
use super::schema::INDEX;
use faultline_base::{Draft, Result};
use faultline_core::code::CodeTemplate;
use faultline_core::draft::{Field, Schema};
use faultline_core::lab::Conventions;

pub struct HeapConventions;

impl Conventions for HeapConventions {
    fn fields(&self) -> &'static Schema {
        static FIELDS: [&Field; 2] = [&ORDER, &BASE];
        &FIELDS
    }

    /// Lists the menu's entries. A library or a book is named only if it ends with the same arrays as this lab, also
    /// when keys tie. Python's heapq, C++ and Rust do not.
    fn choices(&self) -> Vec<(&'static str, Draft)> {
        let stated = |order, base| {
            let mut draft = Draft::empty();
            Convention { order, base }.choose_in(&mut draft);
            draft
        };
        vec![
            ("Java, Go: min-heap from 0", stated(Order::Min, 0)),
            ("CLRS, Sedgewick: max-heap from 1", stated(Order::Max, 1)),
            ("Max-heap from 0", stated(Order::Max, 0)),
            ("Weiss: min-heap from 1", stated(Order::Min, 1)),
        ]
    }

    fn code_template(&self, convention: &Draft) -> Result<&'static CodeTemplate> {
        Convention::of(convention).map(conditions::code_template)
    }

    fn translate(&self, draft: &Draft, convention: &Draft) -> Draft {
        let mut translated = adopt(draft, convention);
        if Convention::or_default(draft).order != Convention::or_default(convention).order {
            mirror_keys(&mut translated);
        }
        translated
    }

    fn adopt(&self, draft: &Draft, convention: &Draft) -> Draft {
        adopt(draft, convention)
    }
}

pub fn adopt(draft: &Draft, convention: &Draft) -> Draft {
    let old = Convention::or_default(draft);
    let new = Convention::or_default(convention);
    let mut adopted = draft.clone();
    if let Some(index) = draft.get(INDEX.key).number() {
        adopted.set(INDEX.key, (index - old.base as f64 + new.base as f64).into());
    }
    match Convention::chosen_in(convention) {
        Some(chosen) => chosen.choose_in(&mut adopted),
        None => new.state_in(&mut adopted),
    }
    adopted
}
