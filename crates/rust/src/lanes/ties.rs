//! The lifetimes that the user has named: where they are written, and what they tie together at a call.

use super::borrows::ShownBorrow;
use super::{FunctionLanes, Lanes, NoteTopic};
use crate::errors::naming;
use crate::ids::{LifetimeId, LifetimeParameterId, LocalId, PointId};
use crate::lower::graph::{CfgStatement, Operand, Rvalue};
use crate::source::{SourcePosition, Span};
use crate::types::declarations::GenericsDef;
use crate::types::ty::{LifetimeRef, Ty};
use crate::value_flow::Destination;
use faultline_base::words::series;

/// A call, or a new struct, whose result has the same named lifetime as some of the references that go into it.
pub struct Tie {
    point: PointId,
    /// The index of the lifetime's name.
    name: u32,
    /// The lifetimes of those references.
    pub passed: Vec<LifetimeId>,
}

/// Finds each lifetime in the text, apart from `'static` and `'_`. The syntax tree does not keep them all in one place.
pub fn find_names(lanes: &mut Lanes, lines: &[String]) {
    let mut is_in_a_string = false;
    for (line, text) in (1..).zip(lines).filter(|(_, text)| text.contains(['\'', '"'])) {
        let letters: Vec<char> = text.chars().collect();
        let mut column = 0;
        while column < letters.len() {
            column += match letters[column..] {
                ['\\', ..] => 2,
                ['"', ..] => {
                    is_in_a_string ^= true;
                    1
                }
                _ if is_in_a_string => 1,
                ['/', '/', ..] => break,
                ['\'', _, '\'', ..] => 3,
                ['\'', '\\', ..] => 4,
                ['\'', ref rest @ ..] => {
                    let length =
                        1 + rest.iter().take_while(|letter| letter.is_alphanumeric() || **letter == '_').count();
                    let [start, end] =
                        [column, column + length].map(|column| SourcePosition { line, column: column as u32 });
                    let before = letters[..column].iter().rfind(|letter| **letter != ' ');
                    add_name(
                        lanes,
                        letters[column..column + length].iter().collect(),
                        Span { start, end },
                        before.copied(),
                    );
                    length
                }
                _ => 1,
            };
        }
    }
}

/// A label of a loop looks like a lifetime, but does not first appear after `<`, `&` or a comma.
fn add_name(lanes: &mut Lanes, name: String, span: Span, before: Option<char>) {
    let is_new = !lanes.named_lifetimes.contains(&name);
    if is_new && matches!(before, Some('<' | '&' | ',')) && !matches!(&*name, "'static" | "'_") {
        lanes.named_lifetimes.push(name.clone());
    }
    if let Some(index) = lanes.named_lifetimes.iter().position(|known| *known == name) {
        lanes.tied_code.push((span, index as u32));
    }
}

fn index_of(lanes: &Lanes, generics: &GenericsDef, parameter: LifetimeParameterId) -> Option<u32> {
    let name = generics.lifetimes.get(parameter)?.name.as_ref()?;
    lanes.named_lifetimes.iter().position(|known| known == name).map(|index| index as u32)
}

/// Returns the named lifetime of a parameter that is a reference.
pub fn of_parameter(function: &FunctionLanes, local: LocalId) -> Option<u32> {
    let (body, own) = (&function.analysis.body, &function.analysis.function);
    let is_of_a_function = body.is_parameter(local) && body.owner.closure.is_none();
    match own.inputs.get(local.index().checked_sub(1)?).filter(|_| is_of_a_function)?.lifetimes.first()? {
        LifetimeRef::Parameter(parameter) => index_of(function.all, &own.generics, *parameter),
        _ => None,
    }
}

/// Finds the function's ties, and marks the code of what they tie together.
pub fn find(function: &mut FunctionLanes) -> Vec<Tie> {
    let analysis = function.analysis;
    let mut ties = Vec::new();
    for (point, node) in analysis.body.nodes.iter_enumerated().filter(|(_, node)| !node.is_cleanup) {
        let CfgStatement::Assign(target, value) = &node.statement else { continue };
        let made = analysis.declarations.adt_of(&analysis.body.locals[target.local].ty);
        let (generics, result, given): (_, _, Vec<(&Ty, &Operand)>) =
            match (value, function.flow.named_call(point), made) {
                (Rvalue::Call(_, arguments), Some(call), _) if call.is_user_defined => {
                    let callee = call.function;
                    (&callee.generics, callee.output.all_lifetimes(), callee.inputs.iter().zip(arguments).collect())
                }
                (Rvalue::Build { variant, fields, .. }, _, Some(adt))
                    if adt.is_user_defined && target.projections.is_empty() =>
                {
                    let declared = &adt.variants[*variant].fields;
                    let given = fields.iter().map(|(index, operand)| (&declared[*index].ty, operand));
                    (&adt.generics, adt.generics.own_lifetimes(), given.collect())
                }
                _ => continue,
            };
        for parameter in generics.lifetimes.indices().filter(|&id| result.contains(&LifetimeRef::Parameter(id))) {
            if let Some(name) = index_of(function.all, generics, parameter) {
                ties.extend(tie(function, point, name, LifetimeRef::Parameter(parameter), &given));
            }
        }
    }
    ties
}

fn tie(
    function: &mut FunctionLanes,
    point: PointId,
    name: u32,
    lifetime: LifetimeRef,
    given: &[(&Ty, &Operand)],
) -> Option<Tie> {
    let (locals, constraints) = (&function.analysis.body.locals, &function.analysis.constraints);
    let mut passed = Vec::new();
    for (declared, operand) in given {
        if let Some(position) = declared.lifetimes.iter().position(|own| *own == lifetime)
            && let Some(local) = operand.place().and_then(|place| place.as_local())
        {
            passed
                .extend(constraints.local_types[local].lifetimes.get(position).and_then(|&own| constraints.id_of(own)));
            function.all.tied_code.push((locals[local].span, name));
        }
    }
    if let Destination::Variable(result) = function.flow.destination(point)
        && !passed.is_empty()
        && locals[result].span.line() == function.analysis.line(point)
    {
        function.all.tied_code.push((locals[result].span, name));
    }
    (!passed.is_empty()).then_some(Tie { point, name, passed })
}

/// Gives the borrows that each tie holds together its colour, and says so beside its line.
pub fn add_notes(function: &mut FunctionLanes, ties: &[Tie], shown: &[ShownBorrow]) {
    let analysis = function.analysis;
    for (index, tie) in ties.iter().enumerate() {
        let mut owners = Vec::new();
        let mut noted_lane = None;
        function.budget.spend(shown.len());
        for borrow in shown.iter().filter(|borrow| borrow.tie == Some(index)) {
            let Some(lane) = function.of_loan[borrow.loan] else { continue };
            function.lane(lane).tie = Some(tie.name);
            noted_lane = Some(lane);
            let loan = &analysis.loans[borrow.loan];
            owners.push(naming::borrowed(analysis, &loan.place, loan.point));
        }
        owners.dedup();
        let Some(lane) = noted_lane else { continue };
        let result = match function.flow.destination(tie.point) {
            Destination::Variable(local) => naming::local(analysis, local).into_plain(),
            _ => "the result".into(),
        };
        let owners = series(&owners.iter().map(String::as_str).collect::<Vec<_>>(), "and");
        let text = format!("{} ties {result} to {owners}", function.all.named_lifetimes[tie.name as usize]);
        function.note(lane, analysis.line(tie.point), NoteTopic::Tie, text);
    }
}
