//! Links the formatting macros. Each becomes an array of the library's `Piece`, and a call that writes those out.

use super::function::FunctionLinker;
use super::layout::Field;
use crate::cell::Cell;
use crate::code::{Formula, Hop, Place, Source, Target, Task};
use crate::ids::LayoutId;
use crate::stop::{Outcome, decline};
use faultline_rust::runnable::{Count, Operand, Piece, Placeholder, Sink, Template, Ty, TyHead};

/// The place of a reference to an argument, and the layout of that reference.
type Argument = (Place, LayoutId);

impl FunctionLinker<'_> {
    pub fn format(&mut self, target: Target, sink: Sink, template: &Template, references: &[Operand]) -> Outcome {
        let mut arguments = Vec::new();
        for reference in references {
            let (sources, layout) = self.operand(reference)?;
            arguments.push((self.in_a_place(sources, layout), layout));
        }
        let text = self.library_layout("Arguments")?;
        let text = self.scratch(text);
        self.pieces(text.clone(), template, &arguments)?;
        let function = match sink {
            Sink::Output => "print_output",
            Sink::ErrorOutput => "print_error",
            Sink::String => "format",
            Sink::Panic => "panic_with",
        };
        self.call_library(target, function, Vec::new(), vec![Source::Copy(text.place, text.size)]);
        Ok(())
    }

    /// Links `format_args!`, whose references are in a tuple.
    pub fn format_arguments(&mut self, target: Target, template: &Template, references: &Operand) -> Outcome {
        let (sources, layout) = self.operand(references)?;
        let tuple = self.in_a_place(sources, layout);
        let argument = |&Field { offset, layout }| (tuple.clone().then(Hop::Skip(offset)), layout);
        let arguments: Vec<Argument> = self.linker.layouts[layout].fields(0).iter().map(argument).collect();
        self.pieces(target, template, &arguments)
    }

    fn library_layout(&mut self, name: &str) -> Outcome<LayoutId> {
        let adt = self.linker.declarations().library_adt(name);
        self.linker.layout_of(&TyHead::Adt(adt).into())
    }

    /// Builds the pieces in a block of their own, and sets the target to an `Arguments` that points at them.
    fn pieces(&mut self, target: Target, template: &Template, arguments: &[Argument]) -> Outcome {
        let piece = self.library_layout("Piece")?;
        let mut sources = Vec::new();
        let mut count = 0;
        let mut rest = &template.0[..];
        while !rest.is_empty() {
            let mut text = String::new();
            while let [Piece::Text(more), after @ ..] = rest {
                text += more;
                rest = after;
            }
            sources.push(self.text(text.as_bytes()));
            match rest {
                [Piece::Value(placeholder), after @ ..] => {
                    sources.extend(self.placeholder(placeholder, arguments)?);
                    rest = after;
                }
                _ => sources.extend([Source::Cell(false.into()), Source::Unused(self.size(piece) - 2)]),
            }
            count += 1;
        }
        let array =
            Ty::of(TyHead::Array, vec![self.linker.layouts[piece].ty.clone(), TyHead::Length(count.into()).into()]);
        let (layout, slot) = (self.linker.layout_of(&array)?, self.reserve(1));
        self.add(Task::Start { slot, layout, is_constant: true });
        let block =
            Target { place: Place::at(slot).then(Hop::Follow), layout, size: self.size(layout), is_owned: true };
        self.assign(block, sources, Formula::Same);
        self.assign(target, vec![Source::Copy(Place::at(slot), 1)], Formula::Unsize(count));
        Ok(())
    }

    /// Returns the cells of a `Piece` that follow its text.
    fn placeholder(&mut self, given: &Placeholder, arguments: &[Argument]) -> Outcome<Vec<Source>> {
        let Some((reference, layout)) = arguments.get(given.argument).cloned() else { return decline("this format") };
        let declarations = self.linker.declarations();
        let method = declarations.traits[declarations.library_trait(&given.of_trait)].functions[0];
        let show = Ty::of(TyHead::FnItem(method), self.linker.layouts[layout].ty.args.clone());
        let flag = |flag| Source::Cell(given.flags.contains(flag).into());
        let count = |count| match count {
            None => Source::Cell(Cell::number(u64::MAX)),
            Some(Count::Fixed(count)) => Source::Cell(Cell::number(count.into())),
            Some(Count::Argument(index)) => Source::Copy(arguments[index].0.clone().then(Hop::Follow), 1),
        };
        Ok(vec![
            Source::Cell(true.into()),
            Source::Copy(reference, 1),
            Source::Cell(Cell::function(self.linker.layout_of(&show)?)),
            Source::Cell(given.fill.into()),
            Source::Cell(given.alignment.unwrap_or(' ').into()),
            flag('+'),
            flag('#'),
            flag('0'),
            flag('x'),
            flag('X'),
            count(given.width),
            count(given.precision),
        ])
    }
}
