//! The names that books, libraries and people give to a heap's operations.

use super::by_index::NumberMeaning;
use crate::operation_kind::OperationKind;

/// Each kind of operation with the names that people give it, in lower case and without hyphens or underscores.
const VERBS: [(OperationKind, &str); 8] = [
    (OperationKind::Insert, "push insert add offer enqueue put heappush heapinsert minheapinsert maxheapinsert"),
    (
        OperationKind::Extract,
        "pop poll get extract dequeue heappop extractmin deletemin delmin removemin popmin heapextractmin \
         minheapextractmin extractmax deletemax delmax removemax popmax heapextractmax maxheapextractmax",
    ),
    (OperationKind::Delete, "erase delete remove del cancel deletekey removekey"),
    (OperationKind::ChangeKey, "update change changekey decrease decreasekey increase increasekey updatekey"),
    (OperationKind::Build, "build heapify buildheap makeheap buildminheap buildmaxheap"),
    (OperationKind::Sort, "sort heapsort sortheap"),
    (OperationKind::Replace, "replace heapreplace replacemin replacemax replacetop replaceroot poppush"),
    (OperationKind::PushPop, "pushpop heappushpop insertextract"),
];
/// The names of functions that take an index, written as in `VERBS`.
const VERBS_BY_INDEX: [(OperationKind, &str); 2] = [
    (OperationKind::Delete, "heapdelete minheapdelete maxheapdelete deleteat removeat eraseat deleteindex removeindex"),
    (OperationKind::ChangeKey, "heapincreasekey maxheapincreasekey heapdecreasekey minheapdecreasekey"),
];
/// Returns the last part of a name such as `heapq.heappush`, in lower case and without hyphens or underscores.
pub fn plain(word: &str) -> String {
    let name = word.trim_end_matches('.').rsplit(['.', '>']).next().unwrap_or_default();
    name.chars().filter(|c| !matches!(c, '-' | '_')).flat_map(char::to_lowercase).collect()
}

pub fn verb_named(word: &str) -> Option<OperationKind> {
    verb_among(&VERBS, word)
}

fn verb_among(verbs: &[(OperationKind, &str)], word: &str) -> Option<OperationKind> {
    let word = plain(word);
    verbs.iter().find(|(_, names)| names.split(' ').any(|name| name == word)).map(|(verb, _)| *verb)
}

/// Finds the operation that a word of a script names. Unlike a row of a table, a script may also use the functions that
/// take an index.
pub fn verb_in_a_script(word: &str) -> Option<OperationKind> {
    verb_named(word).or_else(|| verb_among(&VERBS_BY_INDEX, word))
}

/// Tells from the name of an operation what its first number stands for.
pub fn target_of(word: &str, is_call: bool) -> NumberMeaning {
    match verb_among(&VERBS_BY_INDEX, word) {
        Some(_) if word.contains("HEAP") || word.to_lowercase().contains("heap-") => NumberMeaning::ClrsIndex,
        Some(_) => NumberMeaning::Index,
        // This is the function of Go's `container/heap`.
        None if word == "heap.Remove" => NumberMeaning::Index,
        None if is_call || plain(word).ends_with("key") => NumberMeaning::KeyOrIndex,
        None => NumberMeaning::Key,
    }
}
