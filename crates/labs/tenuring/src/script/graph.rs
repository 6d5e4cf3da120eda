//! The objects and pointers as the program means them. Nothing here moves or is freed, so this is what memory has to
//! agree with.

use super::input::{Collector, Script};
use super::language::{Action, FieldName, NameId, Path, Program, Source, Statement, on_line};
use crate::limits::MOST_BYTES;
use crate::words::amount;
use faultline_base::number::grouped;
use faultline_base::words::{clipped, nearest};
use faultline_base::{Error, Result};
use std::collections::HashMap;

/// An object's number, counted from 0. The page and the output count from 1.
pub type ObjectId = u32;

/// In an object with more fields than this, a field is found through a map.
const FEW_FIELDS: usize = 8;

pub struct Object {
    pub class: NameId,
    pub size: u64,
    /// The fields, in the order of their first assignment. Every copy of the object has them in that order.
    pub fields: Vec<(FieldName, Option<ObjectId>)>,
}

/// What is known of the graph once the program has ended. The names and the order of things hold for every step.
#[derive(Default)]
pub struct Objects {
    pub all: Vec<Object>,
    /// The variables, in the order of their first assignment.
    pub roots: Vec<(NameId, Option<ObjectId>)>,
}

pub struct Graph<'s> {
    program: &'s Program,
    /// The size of Eden, if the collector has one.
    eden: Option<u64>,
    pub objects: Objects,
    /// For each name, its position among the roots.
    root_positions: Vec<Option<u32>>,
    field_positions: HashMap<(ObjectId, FieldName), u32>,
}

impl<'s> Graph<'s> {
    pub fn new(script: &'s Script) -> Self {
        Self {
            program: &script.program,
            eden: (script.collector == Collector::Generational).then_some(script.eden),
            objects: Objects::default(),
            root_positions: vec![None; script.program.names.len()],
            field_positions: HashMap::new(),
        }
    }

    pub fn execute(&mut self, statement: &Statement) -> Result<()> {
        let (Action::Assign(_, source) | Action::Append(_, source)) = &statement.action else { return Ok(()) };
        let stored = self.evaluate(source).and_then(|value| self.store(&statement.action, value));
        stored.map(drop).map_err(|error| on_line(statement.line, error))
    }

    pub fn evaluate(&mut self, source: &Source) -> Result<Option<ObjectId>> {
        match *source {
            Source::Null => Ok(None),
            Source::Read(ref path) => self.follow(path, path.fields.len()),
            Source::New { class, size } => {
                if let Some(eden) = self.eden.filter(|&eden| size > eden) {
                    let [size, eden] = [size, eden].map(amount);
                    let cause = format!("the object takes {size}, but all of Eden has only {eden}; make Eden larger");
                    return Err(Error::invalid(cause));
                } else if size > MOST_BYTES {
                    return Err(Error::too_large(format!("the size is past the limit of {}", grouped(MOST_BYTES))));
                }
                self.objects.all.push(Object { class, size, fields: Vec::new() });
                Ok(Some(self.objects.all.len() as ObjectId - 1))
            }
        }
    }

    /// Stores the pointer where the action says. Gives the field that it went into, or None for a variable.
    pub fn store(&mut self, action: &Action, value: Option<ObjectId>) -> Result<Option<FieldName>> {
        let (holder, field) = match action {
            Action::Assign(path, _) => match path.fields.last() {
                Some(&field) => (self.holder(path, path.fields.len() - 1)?, field),
                None => {
                    let roots = &mut self.objects.roots;
                    let position = self.root_positions[path.variable as usize].get_or_insert_with(|| {
                        roots.push((path.variable, None));
                        roots.len() as u32 - 1
                    });
                    roots[*position as usize].1 = value;
                    return Ok(None);
                }
            },
            Action::Append(path, _) => {
                let list = self.holder(path, path.fields.len())?;
                (list, self.next_element(list))
            }
            Action::MinorCollection | Action::FullCollection => return Ok(None),
        };
        let position = self.position_for(holder, field);
        self.objects.all[holder as usize].fields[position as usize].1 = value;
        Ok(Some(field))
    }

    pub fn root_position(&self, variable: NameId) -> Option<u32> {
        self.root_positions[variable as usize]
    }

    pub fn field_position(&self, object: ObjectId, field: FieldName) -> Option<u32> {
        let fields = &self.objects.all[object as usize].fields;
        let among_the_first = fields.iter().take(FEW_FIELDS).position(|(name, _)| *name == field);
        match among_the_first {
            None if fields.len() > FEW_FIELDS => self.field_positions.get(&(object, field)).copied(),
            position => position.map(|position| position as u32),
        }
    }

    /// Gives the position of a field, and adds the field if the object lacks it.
    pub fn position_for(&mut self, object: ObjectId, field: FieldName) -> u32 {
        self.field_position(object, field).unwrap_or_else(|| {
            let fields = &mut self.objects.all[object as usize].fields;
            let position = fields.len() as u32;
            fields.reserve_exact(usize::from(position == 0));
            fields.push((field, None));
            if fields.len() > FEW_FIELDS {
                self.field_positions.insert((object, field), position);
            }
            position
        })
    }

    /// Gives the element after the one that was added last, or else the first unused one after that.
    fn next_element(&self, list: ObjectId) -> FieldName {
        let fields = &self.objects.all[list as usize].fields;
        let index_of =
            |(field, _): &(FieldName, _)| if let FieldName::Element(index) = field { Some(*index) } else { None };
        let start = fields.last().and_then(index_of).map_or(0, |index| index + 1);
        let mut unused = (start..).map(FieldName::Element).filter(|&field| self.field_position(list, field).is_none());
        unused.next().unwrap_or(FieldName::Element(start))
    }

    /// Follows a path's variable and as many of its fields as `length` says.
    fn follow(&self, path: &Path, length: usize) -> Result<Option<ObjectId>> {
        let root = self.root_position(path.variable).ok_or_else(|| self.unassigned(path.variable))?;
        let mut value = self.objects.roots[root as usize].1;
        for (followed, &field) in path.fields[..length].iter().enumerate() {
            let object = value.ok_or_else(|| self.null_at(path, followed))?;
            let position = self.field_position(object, field);
            value = position.and_then(|position| self.objects.all[object as usize].fields[position as usize].1);
        }
        Ok(value)
    }

    fn holder(&self, path: &Path, length: usize) -> Result<ObjectId> {
        self.follow(path, length)?.ok_or_else(|| self.null_at(path, length))
    }

    fn null_at(&self, path: &Path, length: usize) -> Error {
        let path = clipped(&self.program.path_text(path, length), 60);
        Error::invalid(format!("{path} is null here, so it has no fields"))
    }

    fn unassigned(&self, variable: NameId) -> Error {
        let name = self.program.name(variable);
        let known: Vec<&str> = self.objects.roots.iter().take(100).map(|root| self.program.name(root.0)).collect();
        let hint = nearest(name, &known).map(|other| format!("; did you mean “{}”?", clipped(other, 40)));
        Error::invalid(format!(
            "the variable “{}” has not been assigned yet{}",
            clipped(name, 40),
            hint.unwrap_or_default()
        ))
    }
}

impl Objects {
    /// Names an object for the page, as in "Node 3".
    pub fn label(&self, program: &Program, object: ObjectId) -> String {
        format!("{} {}", clipped(program.name(self.all[object as usize].class), 16), object + 1)
    }
}
