//! The two functions that depend on a type's fields, and so cannot be written in the library.

use super::layout::Layout;
use super::{Global, Linker};
use crate::code::{CallSite, Formula, Hop, Instance, Instruction, NOWHERE, Place, Source, Target, Task, Test, Value};
use crate::ids::LayoutId;
use crate::stop::Outcome;
use faultline_rust::runnable::{Scalar, Ty};

/// Adds an instruction that leads to the one after it.
fn add(instructions: &mut Vec<Instruction>, task: Task) -> usize {
    let next = instructions.len() as u32 + 1;
    instructions.push(Instruction { task, next, otherwise: NOWHERE, unwind: NOWHERE, source: None });
    instructions.len() - 1
}

/// Adds code for each variant of the value that `whole` points at. The code of each must end by returning.
fn for_each_variant(
    instructions: &mut Vec<Instruction>,
    layout: &Layout,
    whole: &Place,
    mut add_variant: impl FnMut(&mut Vec<Instruction>, usize),
) {
    for variant in 0..layout.variant_count() {
        let is_last = variant + 1 == layout.variant_count();
        let test = Test::Is(Source::Copy(whole.clone(), 1), variant as u64);
        let branch = (!is_last).then(|| add(instructions, Task::Branch(test)));
        add_variant(instructions, variant);
        if let Some(branch) = branch {
            instructions[branch].otherwise = instructions.len() as u32;
        }
    }
    add(instructions, Task::Return);
}

/// Generates the function that drops a struct, an enum, a tuple or a closure: first its destructor, and then its fields.
pub fn dropper(linker: &Linker, dropped: LayoutId) -> Instance {
    let layout = &linker.layouts[dropped];
    let whole = Place::at(0).then(Hop::Follow);
    let mut instructions = Vec::new();
    if linker.declarations().adt_of(&layout.ty).is_some_and(|adt| adt.has_destructor) {
        let call = Formula::Call(CallSite::new(linker.destructor(), vec![layout.ty.clone()]));
        let nothing = Target { place: Place::at(0), layout: dropped, size: 0, is_owned: true };
        add(
            &mut instructions,
            Task::Assign(nothing, Value { sources: vec![Source::Copy(Place::at(0), 1)], formula: call }),
        );
    }
    for_each_variant(&mut instructions, layout, &whole, |instructions, variant| {
        for field in layout.fields(variant).iter().filter(|field| linker.layouts[field.layout].needs_drop) {
            add(instructions, Task::Drop(whole.clone().then(Hop::Skip(field.offset)), field.layout));
        }
        add(instructions, Task::Discard(whole.clone(), dropped));
        add(instructions, Task::Return);
    });
    Instance { instructions, frame_size: 1, goes_on_after_a_panic: true, ..Instance::default() }
}

/// Generates the library's `visit_fields`, for the type of a value and that of a visitor.
pub fn field_visitor(linker: &mut Linker, types: &[Ty]) -> Outcome<Instance> {
    let [one, other, visitor, answer] = [0, 1, 2, 3].map(Place::at);
    let visited = linker.layout_of(&types[0])?;
    let layout = linker.layouts[visited].clone();
    let answer = Target { place: answer, layout: linker.layout_of(&Scalar::BOOL.into())?, size: 1, is_owned: true };
    let declarations = linker.declarations();
    let visit = declarations.traits[declarations.library_trait("FieldVisitor")].functions[0];

    let mut instructions = Vec::new();
    let mut branches = Vec::new();
    for_each_variant(&mut instructions, &layout, &one.clone().then(Hop::Follow), |instructions, variant| {
        for (index, field) in layout.fields(variant).iter().enumerate() {
            let name =
                linker.declarations().adt_of(&layout.ty).map_or("", |adt| &adt.variants[variant].fields[index].name);
            let name = Global::Text(name.as_bytes().into());
            let within = |whole: &Place| Source::Address(whole.clone().then(Hop::Follow).then(Hop::Skip(field.offset)));
            let sources = vec![
                Source::Copy(visitor.clone(), 1),
                Source::Global(linker.global(name)),
                within(&one),
                within(&other),
            ];
            let call = CallSite::new(visit, vec![types[1].clone(), linker.layouts[field.layout].ty.clone()]);
            add(instructions, Task::Assign(answer.clone(), Value { sources, formula: Formula::Call(call) }));
            branches.push(add(instructions, Task::Branch(Test::Is(Source::Copy(answer.place.clone(), 1), 1))));
        }
        add(instructions, Task::Return);
    });
    let end = instructions.len() as u32 - 1;
    for branch in branches {
        instructions[branch].otherwise = end;
    }
    Ok(Instance { instructions, frame_size: 4, ..Instance::default() })
}
