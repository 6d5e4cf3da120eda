//! One function's lifetimes and constraints. Lifetime 0 is `'static`, and those of the signature follow it.

use crate::lower::graph::Point;
use crate::types::ty::{Region, Ty};
use std::collections::HashMap;

pub const STATIC: usize = 0;

/// What asked for a constraint. The earlier a category stands, the sooner rustc blames it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Category {
    Return,
    Argument,
    Assignment,
    /// A written type, a coercion or a field of a struct.
    Written,
    GenericArgument,
    Bound,
    Boring,
}

#[derive(Clone, Copy)]
pub struct Constraint {
    pub longer: usize,
    pub shorter: usize,
    pub point: Point,
    pub category: Category,
}

#[derive(Default)]
pub struct Constraints {
    /// How many lifetimes come from outside the function.
    pub universals: usize,
    pub local_types: Vec<Ty>,
    /// For each lifetime, the constraints in which it is the longer one, in the order of the function.
    pub outgoing: Vec<Vec<Constraint>>,
    /// The lifetime of the borrow at a point.
    pub borrows: HashMap<Point, usize>,
    /// A lifetime that a statement makes is live at that statement.
    pub made_at: Vec<(usize, Point)>,
    /// A type parameter that must outlive a lifetime.
    pub type_tests: Vec<(u32, usize, Point)>,
}

impl Constraints {
    pub fn index(&self, region: Region) -> Option<usize> {
        match region {
            Region::Static => Some(STATIC),
            Region::Parameter(index) => Some(1 + index as usize),
            Region::Variable(index) => Some(self.universals + index as usize),
            Region::Erased => None,
        }
    }

    pub fn regions_of(&self, local: usize) -> Vec<usize> {
        self.local_types[local].all_regions().into_iter().filter_map(|region| self.index(region)).collect()
    }
}
