//! Type variables, and making two types the same by binding them.

use super::ty::{Head, Region, Ty};
use crate::limits::MOST_TYPE_PARTS;
use std::cell::Cell;

/// What a variable may become. A number without a suffix starts as one of the last two.
#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Any,
    Integer,
    Float,
}

#[derive(Default)]
pub struct Table {
    variables: Vec<(Sort, Option<Ty>)>,
    /// The variables that are bound, in the order in which they were.
    pub trail: Vec<u32>,
    /// How many lifetime variables there are.
    pub regions: u32,
    /// Lifetimes that stood in the same place of two unified types.
    pub equal_regions: Vec<(Region, Region)>,
    /// A type grew past the limit, so nothing since can be trusted.
    pub has_overflowed: Cell<bool>,
}

/// The lengths of a table's lists, to go back to.
pub struct Mark([usize; 4]);

impl Table {
    pub fn fresh(&mut self, sort: Sort) -> Ty {
        self.variables.push((sort, None));
        Head::Variable(self.variables.len() as u32 - 1).into()
    }

    pub fn fresh_region(&mut self) -> Region {
        self.regions += 1;
        Region::Variable(self.regions - 1)
    }

    pub fn sort(&self, variable: u32) -> Sort {
        self.variables[variable as usize].0
    }

    /// None unless the type is a variable that is not bound.
    pub fn open_sort(&self, ty: &Ty) -> Option<Sort> {
        if let Head::Variable(variable) = self.shallow(ty).head { Some(self.sort(variable)) } else { None }
    }

    /// With its head resolved, as far as that is known.
    pub fn shallow<'a>(&'a self, mut ty: &'a Ty) -> &'a Ty {
        while let Head::Variable(variable) = ty.head
            && let Some(value) = &self.variables[variable as usize].1
        {
            ty = value;
        }
        ty
    }

    pub fn resolve(&self, ty: &Ty) -> Ty {
        self.resolve_within(ty, &mut { MOST_TYPE_PARTS })
    }

    fn resolve_within(&self, ty: &Ty, room: &mut usize) -> Ty {
        let ty = self.shallow(ty);
        if !self.take(room) {
            Head::Never.into()
        } else if ty.args.is_empty() {
            ty.clone()
        } else {
            Ty::new(ty.head, ty.regions.clone(), ty.args.iter().map(|arg| self.resolve_within(arg, room)).collect())
        }
    }

    fn take(&self, room: &mut usize) -> bool {
        *room = room.saturating_sub(1);
        self.has_overflowed.set(self.has_overflowed.get() || *room == 0);
        *room > 0
    }

    /// If this fails, some variables may be bound all the same.
    pub fn unify(&mut self, left: &Ty, right: &Ty) -> bool {
        self.unify_within(left, right, &mut { MOST_TYPE_PARTS })
    }

    fn unify_within(&mut self, left: &Ty, right: &Ty, room: &mut usize) -> bool {
        let (left, right) = (self.shallow(left).clone(), self.shallow(right).clone());
        match (left.head, right.head) {
            _ if !self.take(room) => false,
            (Head::Variable(one), Head::Variable(other)) if one == other => true,
            // The newer one is bound, which keeps chains of variables short.
            (Head::Variable(one), Head::Variable(other)) if one < other => {
                self.bind(other, &left) || self.bind(one, &right)
            }
            (Head::Variable(one), Head::Variable(other)) => self.bind(one, &right) || self.bind(other, &left),
            (Head::Variable(variable), _) => self.bind(variable, &right),
            (_, Head::Variable(variable)) => self.bind(variable, &left),
            _ if left.head != right.head || left.args.len() != right.args.len() => false,
            _ => {
                self.equal_regions.extend(left.regions.iter().copied().zip(right.regions.iter().copied()));
                left.args.iter().zip(&right.args).all(|(left, right)| self.unify_within(left, right, room))
            }
        }
    }

    fn bind(&mut self, variable: u32, value: &Ty) -> bool {
        let value = self.resolve(value);
        let fits = match (self.sort(variable), value.head) {
            (Sort::Any, _) => !value.any(&mut |part| part.head == Head::Variable(variable)),
            (sort, Head::Variable(other)) => sort == self.sort(other),
            (Sort::Integer, Head::Scalar(scalar)) => scalar.is_integer(),
            (Sort::Float, Head::Scalar(scalar)) => scalar.is_float(),
            _ => false,
        };
        if fits {
            self.variables[variable as usize].1 = Some(value);
            self.trail.push(variable);
        }
        fits
    }

    pub fn mark(&self) -> Mark {
        Mark([self.variables.len(), self.trail.len(), self.regions as usize, self.equal_regions.len()])
    }

    pub fn go_back(&mut self, Mark([variables, trail, regions, equalities]): Mark) {
        self.trail.drain(trail..).for_each(|variable| self.variables[variable as usize].1 = None);
        self.variables.truncate(variables);
        self.regions = regions as u32;
        self.equal_regions.truncate(equalities);
    }
}
