//! Links the right-hand sides of a graph's assignments.

use super::function::FunctionLinker;
use super::layout::Shape;
use crate::cell::Cell;
use crate::code::{CallSite, Formula, Hop, Source, Target};
use crate::ids::LayoutId;
use crate::number::NumberType;
use crate::stop::{Outcome, decline};
use faultline_rust::runnable::{
    BinaryOperator, Constant, FieldId, Operand, Operation, Rvalue, Ty, TyHead, unsized_parts,
};

impl FunctionLinker<'_> {
    pub fn value(&mut self, target: Target, value: &Rvalue) -> Outcome {
        let (sources, formula) = match value {
            Rvalue::Use(operand) => (self.operand(operand)?.0, Formula::Same),
            Rvalue::Borrow(_, place) => {
                let place = self.place(place)?.place;
                self.is_pointed_into |= place.path.is_empty();
                (vec![Source::Address(place)], Formula::Same)
            }
            Rvalue::Unsize(operand) => {
                let (sources, layout) = self.operand(operand)?;
                (sources, self.unsizing(layout, target.layout)?)
            }
            Rvalue::ToPointer(operand) => (vec![Source::Cell(Cell::function(self.operand(operand)?.1))], Formula::Same),
            Rvalue::Closure(_, captures) => self.build(target.layout, 0, captures.iter())?,
            Rvalue::Build { variant, fields, .. } => {
                let mut in_order: Vec<&(FieldId, Operand)> = fields.iter().collect();
                in_order.sort_by_key(|(index, _)| *index);
                self.build(target.layout, variant.index(), in_order.into_iter().map(|(_, operand)| operand))?
            }
            Rvalue::Call(callee, arguments) => {
                if let [references, Operand::Constant(constant)] = &arguments[..]
                    && let Constant::Template(template) = &constant.0
                {
                    return self.format_arguments(target, template, references);
                }
                let types = self.linker.all_concrete(&callee.types, self.types)?;
                (self.operands(arguments)?, Formula::Call(CallSite::new(callee.function, types)))
            }
            Rvalue::Compute(operation, operands) => return self.compute(target, operation, operands),
        };
        self.assign(target, sources, formula);
        Ok(())
    }

    pub fn call_library(&mut self, target: Target, name: &str, types: Vec<Ty>, arguments: Vec<Source>) {
        let function = self.linker.declarations().library_function(name);
        self.assign(target, arguments, Formula::Call(CallSite::new(function, types)));
    }

    fn build<'o>(
        &mut self,
        built: LayoutId,
        variant: usize,
        fields: impl ExactSizeIterator<Item = &'o Operand>,
    ) -> Outcome<(Vec<Source>, Formula)> {
        let layout = self.linker.layouts[built].clone();
        let count = fields.len() as u64;
        let mut sources = Vec::new();
        if layout.has_tag() {
            sources.push(Source::Cell(Cell::number(variant as u64)));
        }
        match layout.shape {
            // In `[x; 0]` the value is not moved, and so is dropped as a temporary.
            Shape::Elements(_, Some(0)) => return Ok((sources, Formula::Same)),
            Shape::Elements(_, Some(length)) if length != count => {
                return Ok((self.operands(fields)?, Formula::Repeat(length.try_into().unwrap_or(u32::MAX))));
            }
            _ => sources.extend(self.operands(fields)?),
        }
        let used = layout.fields(variant).last().map_or(1, |last| last.offset.saturating_add(self.size(last.layout)));
        if layout.has_tag() && used < layout.size {
            sources.push(Source::Unused(layout.size - used));
        }
        Ok((sources, Formula::Same))
    }

    fn unsizing(&mut self, source: LayoutId, target: LayoutId) -> Outcome<Formula> {
        let (source, target) = (self.linker.layouts[source].ty.clone(), self.linker.layouts[target].ty.clone());
        let Some((from, to)) = unsized_parts(self.linker.declarations(), &source, &target) else {
            return decline("this coercion");
        };
        match (from.head, to.head, from.args.get(1).map(|length| length.head)) {
            (TyHead::Dyn(_), ..) => Ok(Formula::Same),
            (_, TyHead::Slice, Some(TyHead::Length(length))) if length <= u32::MAX.into() => {
                Ok(Formula::Unsize(length as u32))
            }
            (_, TyHead::Dyn(_), _) => Ok(Formula::Unsize(self.linker.layout_of(from)?.raw())),
            _ => decline("this coercion"),
        }
    }

    fn number_type(&self, layout: LayoutId) -> NumberType {
        self.linker.layouts[layout].number_type()
    }

    fn compute(&mut self, mut target: Target, operation: &Operation, operands: &[Operand]) -> Outcome {
        let result = self.number_type(target.layout);
        let (sources, formula) = match (operation, operands) {
            (Operation::Evaluate(constant), _) => (self.constant(constant, target.layout)?, Formula::Same),
            (Operation::Format(sink, template), _) => return self.format(target, *sink, template, operands),
            (&Operation::Binary(operator), [left, right]) => {
                let left = self.number(left)?;
                self.binary(operator, left, right, result)?
            }
            (&Operation::Update(operator), [reference, right]) => {
                let (sources, pointer) = self.operand(reference)?;
                let layout = self.linker.pointee(pointer)?;
                let place = self.in_a_place(sources, pointer).then(Hop::Follow);
                target = Target { place: place.clone(), layout, size: self.size(layout), is_owned: false };
                self.binary(
                    operator,
                    (vec![Source::Copy(place, target.size)], layout),
                    right,
                    self.number_type(layout),
                )?
            }
            (Operation::Negate, [value]) => (self.number(value)?.0, Formula::Negate(result)),
            (Operation::Not, [value]) => (self.number(value)?.0, Formula::Not(result)),
            (Operation::Cast, [value]) => {
                let (sources, layout) = self.operand(value)?;
                match self.linker.declarations().adt_of(&self.linker.layouts[layout].ty) {
                    Some(adt) => (
                        sources,
                        Formula::VariantNumber(adt.variants.iter().map(|variant| variant.number).collect(), result),
                    ),
                    None => (sources, Formula::Cast(self.number_type(layout), result)),
                }
            }
            (Operation::Element, [items, _]) => {
                let pointer = self.operand(items)?.1;
                let items = self.linker.pointee(pointer)?;
                let Shape::Elements(element, length) = self.linker.layouts[items].shape else {
                    return decline("this index");
                };
                (self.operands(operands)?, Formula::Element { stride: self.size(element), length })
            }
            _ => return decline("this operation"),
        };
        self.assign(target, sources, formula);
        Ok(())
    }

    fn binary(
        &mut self,
        operator: BinaryOperator,
        (mut sources, left): (Vec<Source>, LayoutId),
        right: &Operand,
        result: NumberType,
    ) -> Outcome<(Vec<Source>, Formula)> {
        let (more, right) = self.number(right)?;
        sources.extend(more);
        Ok((
            sources,
            Formula::Binary { operator, left: self.number_type(left), right: self.number_type(right), result },
        ))
    }
}
