//! The Python that a user starts from, with just the functions that the input needs.

use crate::convention::Convention;
use crate::operation_kind::OperationKind;
use crate::order::Order;
use crate::schema::operation_kinds;
use faultline_base::Draft;
use faultline_core::python::Starter;

/// All the functions, with words in capitals that depend on the convention. Each function but `extract` stands before
/// those that it calls.
const TEMPLATE: &str = include_str!("starter.txt");

/// Returns the lab's own name of the function for an operation, if it has one.
pub fn function_for(kind: OperationKind) -> Option<&'static str> {
    match kind {
        OperationKind::Insert => Some("insert"),
        OperationKind::Extract => Some("extract"),
        OperationKind::Delete => Some("delete"),
        OperationKind::Build => Some("build"),
        OperationKind::Sort => Some("sort"),
        OperationKind::ChangeKey | OperationKind::Replace | OperationKind::PushPop => None,
    }
}

pub fn program(input: &Draft, starter: Starter) -> String {
    let Convention { order, base } = Convention::or_default(input);
    let mut wanted: Vec<&str> = operation_kinds(input).flatten().filter_map(function_for).collect();
    // The bug is in `delete`, so its starters always have that function. The correct `extract` calls it too.
    if wanted.is_empty()
        || matches!(starter, Starter::Bug | Starter::FailedFix)
        || (starter == Starter::Correct && wanted.contains(&"extract"))
    {
        wanted.push("delete");
    }
    let sift = match starter {
        Starter::Bug => "    sift_down(a, i, len(a))",
        Starter::FailedFix => "    sift_up(a, i)",
        _ => {
            "    if i > ROOT and last BEFORE a[PARENT]:\n        sift_up(a, i)\n    else:\n        sift_down(a, i, len(a))"
        }
    };
    let words = [
        ("\r", ""),
        ("REPAIR", sift),
        ("PARENTS", ["range(len(a) // 2)", "range(1, (len(a) + 1) // 2)"][base]),
        ("PARENT", ["(i - 1) // 2", "i // 2"][base]),
        ("CHILD", ["2 * i + 1", "2 * i"][base]),
        ("ROOT", ["0", "1"][base]),
        ("BEFORE", order.pick("<", ">")),
        ("NO_LATER", order.pick("<=", ">=")),
    ];
    let filled = words.into_iter().fold(TEMPLATE.to_string(), |text, (word, meaning)| text.replace(word, meaning));
    let mut functions: Vec<String> = Vec::new();
    for function in filled.trim_end().split("\n\n") {
        let signature = function.lines().next().unwrap_or_default();
        let name = function[4..].split('(').next().unwrap_or_default();
        if wanted.contains(&name) || functions.iter().any(|caller| caller.contains(&format!("  {name}("))) {
            functions.push(if starter == Starter::Blank { blank(name, signature, order) } else { function.into() });
        }
    }
    let note = if base == 1 { "# a[0] is None, and the root is a[1].\n" } else { "" };
    format!("{note}{}\n", functions.join("\n\n"))
}

/// Writes a function that does nothing, under a comment that says what it should do.
fn blank(name: &str, signature: &str, order: Order) -> String {
    let heap = order.heap_name();
    let task = match name {
        "delete" => format!("Remove the key at index i from\n# the list a, and keep it a {heap}."),
        "insert" => format!("Add the key to the list a,\n# and keep it a {heap}."),
        "extract" => format!("Remove and return the root of\n# the list a, and keep it a {heap}."),
        "build" => format!("Rearrange the list a into a {heap}."),
        _ => format!("The list a is a {heap}. Sort it in\n# place, with the {} key last.", order.superlative()),
    };
    format!("# {task}\n{signature}\n    pass")
}
