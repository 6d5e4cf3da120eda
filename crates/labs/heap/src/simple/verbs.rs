//! What the editor's buttons do: each adds an operation to the end of the list.

use super::line::{keys_in, unused_ids};
use crate::convention::Convention;
use crate::instance::Instance;
use crate::keys::{self, starts_as_a_heap};
use crate::operation_kind::OperationKind;
use crate::run::HeapRecording;
use crate::schema::{OPS, ends_with_a_sort, final_size, first_operation, parse};
use crate::schema_change::{to_script, with_simplest_schema};
use faultline_base::words::clipped;
use faultline_base::{Draft, Error, Result, Value, Verb, list};

pub const WHY_CLOSED: &str = "A sort leaves no heap, so nothing can follow it. Remove it to go on.";

/// Adds the operation that a button stands for. If the array is not a heap, a build is put first, whatever the
/// operation.
pub fn perform(draft: &Draft, verb: &Verb) -> Result<Draft> {
    let kind = OperationKind::named(&verb.name).ok_or_else(|| Error::invalid("there is no such operation"))?;
    let mut draft = draft.clone();
    to_script(&mut draft);
    let is_heap = starts_as_a_heap(&draft, Convention::or_default(&draft).order);
    if is_heap == Some(false) && first_operation(&draft) != Some(OperationKind::Build) {
        draft.entry(OPS.key).items_mut().insert(0, list![OperationKind::Build]);
        if kind == OperationKind::Build {
            return Ok(draft);
        }
    }
    let rows = rows(kind, verb, &draft)?;
    draft.entry(OPS.key).items_mut().extend(rows);
    Instance::new(parse(&draft)?)?;
    Ok(with_simplest_schema(draft))
}

fn rows(kind: OperationKind, verb: &Verb, draft: &Draft) -> Result<Vec<Value>> {
    let text = |blank: Option<&(String, String)>| blank.map_or(String::new(), |(_, text)| text.trim().into());
    let (first, last) = (text(verb.blanks.first()), text(verb.blanks.last()));
    let id = || if verb.item.is_null() { holder(&first, draft) } else { Ok(verb.item.clone()) };
    Ok(match kind {
        _ if ends_with_a_sort(draft) => return Err(Error::invalid(WHY_CLOSED.trim_end_matches('.'))),
        OperationKind::Extract if final_size(draft) == 0 => return Err(Error::invalid("the heap is empty")),
        OperationKind::Insert | OperationKind::Replace | OperationKind::PushPop => {
            new_keys(&last, draft)?.into_iter().zip(unused_ids(draft)).map(|(key, id)| list![kind, id, key]).collect()
        }
        OperationKind::Delete => vec![list![kind, id()?]],
        OperationKind::ChangeKey => match (id()?, &new_keys(&last, draft)?[..]) {
            (id, [key]) => vec![list![kind, id, key]],
            _ => return Err(Error::invalid("type only one new key")),
        },
        OperationKind::Extract | OperationKind::Build | OperationKind::Sort => vec![list![kind]],
    })
}

fn new_keys(text: &str, draft: &Draft) -> Result<Vec<Value>> {
    let keys = keys_in(text)?.keys;
    let wants_numbers = keys::keys_in(draft).chain(&keys).next().is_none_or(|key| key.number().is_some());
    let (one, all) = if wants_numbers { ("a number", "numbers") } else { ("a word", "words") };
    if keys.is_empty() || keys.iter().any(|key| key.number().is_some() != wants_numbers) {
        let is_first = keys::keys_in(draft).next().is_none();
        let cause = if is_first {
            "type numbers or words, but not both".into()
        } else {
            format!("type {one}, since the other keys are {all}")
        };
        return Err(Error::invalid(cause));
    }
    Ok(keys)
}

/// Reads an index that is typed as `index 3` or as `a[3]`.
fn typed_index(text: &str) -> Option<usize> {
    let subscript =
        || text.strip_suffix(']')?.split_once('[').filter(|(name, _)| !name.is_empty()).map(|(_, index)| index);
    text.strip_prefix("index").or_else(subscript)?.trim().parse().ok()
}

/// Returns the id of the element at this index, or of the first that has this key or else this name, after all the
/// operations so far have run.
fn holder(text: &str, draft: &Draft) -> Result<Value> {
    let run = HeapRecording::correct(Instance::new(parse(draft)?)?);
    run.refusal.clone().map_or(Ok(()), Err)?;
    let instance = &run.history.instance;
    let array = run.history.final_array();
    if let Some(index) = typed_index(text) {
        let node = index.checked_sub(instance.convention.base).and_then(|index| array.get(index));
        let absent = || Error::invalid(format!("after the operations so far, the heap has no index {index}"));
        return node.map(|node| instance.name(node.id).into()).ok_or_else(absent);
    }
    let key = match &keys_in(text)?.keys[..] {
        [key] => key.clone(),
        _ => {
            return Err(Error::invalid(
                "type one key, or an index as in “index 3”, or choose an element in the picture",
            ));
        }
    };
    let by_key = array.iter().find(|node| instance.scale.value(node.key) == key);
    let by_name = || array.iter().find(|node| key.text().is_some() && Value::from(instance.name(node.id)) == key);
    let absent = || Error::invalid(format!("after the operations so far, the heap holds no {}", clipped(text, 40)));
    by_key.or_else(by_name).map(|node| instance.name(node.id).into()).ok_or_else(absent)
}
