//! The menu of conventions, and how an input goes from one to another.

use super::conditions;
use super::convention::{BASE, Convention, ORDER};
use super::form::INDEX;
use super::keys::mirror_keys;
use super::order::Order;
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

    /// A name belongs here only if its arrays are ours, also when keys tie. Those of heapq, C++ and Rust are not.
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
    let (old, new, mut adopted) = (Convention::or_default(draft), Convention::or_default(convention), draft.clone());
    if let Some(index) = draft.get(INDEX.key).number() {
        adopted.set(INDEX.key, (index - old.base as f64 + new.base as f64).into());
    }
    match Convention::chosen_in(convention) {
        Some(chosen) => chosen.choose_in(&mut adopted),
        None => new.state_in(&mut adopted),
    }
    adopted
}
