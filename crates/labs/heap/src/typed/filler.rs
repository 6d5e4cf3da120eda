//! Finds fillers. Books that count from 1 often fill index 0 of the array with a value that is not a key, such as 0 or
//! -1.

use crate::convention::BASE;
use crate::keys::KeyScale;
use crate::operation_kind::OperationKind;
use crate::order::{Order, first_out_of_order};
use crate::schema::{ELEMENTS, first_operation};
use faultline_base::{Draft, Value};
use faultline_core::text::array::Array;

/// A filler is dropped only if this many keys follow it, since fewer are too likely to be a heap by chance.
const FEWEST_KEYS: usize = 3;

/// Leaves the first value out if the array is a heap only without it. `order` is the heap's, if that is known, and
/// `is_built` says that a build comes first, so that the array need not be a heap.
pub fn settle(array: &mut Array, order: Option<Order>, is_built: bool) {
    let [first, rest @ ..] = &array.keys[..] else { return };
    if array.first_index == Some(1) || !may_be_a_filler(first, rest) {
        return;
    }
    if !is_built && rest.len() >= FEWEST_KEYS && is_heap(rest, order) && !is_heap(&array.keys, order) {
        array.warnings.push(format!(
            "The array is a heap only without the {} in front, so that was taken as an unused place at index 0.",
            first.describe()
        ));
        array.keys.remove(0);
        array.first_index = Some(1);
    } else {
        array.warnings.extend(doubt(&array.keys, is_built));
    }
}

/// Warns if the first key may be a filler. It is not taken for one if the rest is not a heap and no build comes first.
pub fn doubt(keys: &[Value], is_built: bool) -> Option<String> {
    let (first, rest) = keys.split_first()?;
    (may_be_a_filler(first, rest) && (is_built || is_heap(rest, None))).then(|| read_as_a_key(first))
}

/// Warns of a possible filler in a short array that operations follow, since `[0]` is how such books start an empty
/// heap.
pub fn doubt_about_a_start(array: &Array) -> Option<String> {
    let is_short = array.keys.len() <= 2 && array.first_index != Some(1);
    array.keys.first().filter(|first| is_short && matches!(first.number(), Some(0.0 | -1.0))).map(read_as_a_key)
}

fn read_as_a_key(first: &Value) -> String {
    format!(
        "The {} in front was read as a key. If it only fills an unused index 0, as in many books, leave it out and \
         count from 1.",
        first.describe()
    )
}

/// Warns of a possible filler among the rows of a table or of JSON. Rows with ids of their own get no warning, since a
/// filler would have no id.
pub fn doubt_about_rows(draft: &Draft) -> Option<String> {
    let key = |(number, row): (usize, &Value)| match row.items() {
        [] => Some(row.clone()),
        [key] => Some(key.clone()),
        [id, key] => (id.number() == Some(number as f64)).then(|| key.clone()),
        _ => None,
    };
    let keys: Vec<Value> = (1..).zip(draft.get(ELEMENTS.key).items()).map(key).collect::<Option<_>>()?;
    doubt(&keys, is_built_first(draft)).filter(|_| !draft.has(BASE.key))
}

/// Tells whether the array is built before anything else. That is so for a sort too, which gets a build if its keys are
/// not a heap.
pub fn is_built_first(draft: &Draft) -> bool {
    matches!(first_operation(draft), Some(OperationKind::Build | OperationKind::Sort))
}

fn may_be_a_filler(first: &Value, rest: &[Value]) -> bool {
    if rest.len() < 2 {
        return false;
    }
    let Some(number) = first.number() else {
        return first.text().is_some_and(|word| !word.contains(char::is_alphanumeric));
    };
    let mut others = rest.iter().filter_map(Value::number);
    // A sentinel such as 99999 or the largest `int` is far from every key.
    let is_huge = number.abs() >= 999.0 && others.clone().all(|key| key.abs() * 10.0 < number.abs());
    number == 0.0 || is_huge || number < 0.0 && others.all(|key| key >= 0.0)
}

fn is_heap(keys: &[Value], order: Option<Order>) -> bool {
    let scale = KeyScale::of(keys.iter());
    let keys: Vec<f64> = keys.iter().filter_map(|key| scale.number(key)).collect();
    let holds = |order| first_out_of_order(&keys, order).is_none();
    order.map_or_else(|| holds(Order::Min) || holds(Order::Max), holds)
}
