//! Calls the user's `solve(d)`, which fills the hole and says which way to sift. The lab then sifts that way, and
//! checks the heap.

use super::built_in;
use super::list::PythonList;
use crate::algorithm::{sift_down, sift_up};
use crate::instance::{Command, Instance};
use crate::output::{Direction, Output};
use crate::result::delete_output;
use faultline_base::sentence::{monospace, strong};
use faultline_base::{Draft, Name, OrHalt, Value, list, map, sentence};
use faultline_core::python::FIGURES;
use faultline_core::python::interpreter::Transcript;
use faultline_core::python::interpreter::shapes::{Shaped, fields, list_of, spelt, unexpected};
use faultline_core::run::Check;

const FIELDS: [&str; 6] = ["slots", "removed", "direction", "replacement_location", "retained", "size"];

/// Returns the result of `solve`, with a broken check for its first wrong field. A wrong direction is left to the checks.
pub async fn call(
    elements: &mut PythonList,
    index: usize,
    transcript: &mut Transcript,
) -> OrHalt<(Value, Option<Check>)> {
    let command = Command::Delete(index as u32);
    let convention = elements.instance.convention;
    transcript.phase(command.kind().verb());
    elements.begin(command, Some(elements.instance.array[index]), 0);
    let result = transcript.call("solve", &[argument(&elements.instance, index)]).await?;
    let (keys, direction) = read(&result, elements).map_err(|cause| transcript.refuse("solve", &cause))?;
    let right = Value::of(&Output::Erase(delete_output(&elements.instance, index, direction)));

    for write in
        transcript.variable_ending_as(|value| value == result.get("slots")).iter().flat_map(|array| array.values())
    {
        let keys: Vec<_> = write.data.items().iter().map(|pair| elements.key(pair.at(1))).collect();
        elements.match_keys(&keys, write.step);
    }
    let last = transcript.last();
    if result.get("slots") == right.get("slots") {
        let mut nodes = elements.instance.array.clone();
        nodes.swap_remove(index);
        elements.place(nodes.into_iter().map(Some).collect(), last);
    } else {
        elements.match_keys(&keys, last);
    }
    let sifted = built_in::run(&elements.nodes(), None, convention, |heap| match direction {
        Direction::Up if index < heap.len() => sift_up(heap, index),
        Direction::Down if index < heap.len() => sift_down(heap, index),
        _ => Ok(()),
    });
    elements.adopt(built_in::BuiltInResult { direction, ..sifted }, last);
    elements.end(command, last);
    let sift = if direction == Direction::None { "nothing moves" } else { "the lab sifts that way" };
    transcript.remark(sentence!("Your function returns the direction {}, so {sift}.", strong(direction.word())));

    let wrong = FIELDS.into_iter().find(|field| result.get(field) != right.get(field));
    let misreport =
        wrong.map(|field| format!("{field} is {} but should be {}", spelt(result.get(field)), spelt(right.get(field))));
    Ok((
        Value::map(FIELDS.map(|field| (field.into(), result.get(field).clone())).into()),
        misreport.map(|cause| Check::judge(FIGURES, Some(cause), None)),
    ))
}

fn argument(instance: &Instance, index: usize) -> Value {
    let array: Value =
        instance.array.iter().map(|node| list![instance.name(node.id), instance.scale.value(node.key)]).collect();
    let mut argument = Draft(map! { "slots": array, "index": instance.convention.shown_index(index) });
    instance.convention.state_in(&mut argument);
    argument.into()
}

fn read(result: &Value, elements: &PythonList) -> Shaped<(Vec<Option<f64>>, Direction)> {
    let [array, _, direction, ..] = fields(result, FIELDS)?;
    let key = |pair: &Value| {
        elements.key(pair.at(1)).filter(|_| pair.items().len() == 2 && Name::read(pair.at(0)).is_ok()).map(Some)
    };
    let known = [Direction::None, Direction::Up, Direction::Down]
        .into_iter()
        .find(|known| Some(known.word()) == direction.text());
    Ok((
        list_of(monospace("slots"), "pairs of an id and a key", array, key)?,
        known.ok_or_else(|| unexpected(monospace("direction"), "'up', 'down' or 'none'", direction))?,
    ))
}
