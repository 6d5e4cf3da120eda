//! Our own Python, with just the functions that an input needs.

use super::operations::function_for;
use crate::base::Draft;
use crate::engine::python_form::Starter;
use crate::labs::heap::convention::Convention;
use crate::labs::heap::form::verbs_in;

/// Its words in capitals depend on the convention. Each function stands before those that it calls, but for `extract`.
const TEMPLATE: &str = include_str!("starter.txt");

pub fn program(input: &Draft, starter: Starter) -> String {
    let Convention { order, base } = Convention::or_default(input);
    let mut wanted: Vec<&str> = verbs_in(input).filter_map(function_for).collect();
    // The bug is in the delete, which an extract calls too.
    if wanted.is_empty()
        || matches!(starter, Starter::Bug | Starter::FailedFix)
        || (starter == Starter::Correct && wanted.contains(&"extract"))
    {
        wanted.push("delete");
    }
    let repair = match starter {
        Starter::Bug => "    sift_down(a, i, len(a))",
        Starter::FailedFix => "    sift_up(a, i)",
        _ => {
            "    if i > ROOT and last BEFORE a[PARENT]:\n        sift_up(a, i)\n    else:\n        sift_down(a, i, len(a))"
        }
    };
    let words = [
        ("\r", ""),
        ("REPAIR", repair),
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
        let (signature, name) =
            (function.lines().next().unwrap_or_default(), function[4..].split('(').next().unwrap_or_default());
        if wanted.contains(&name) || functions.iter().any(|caller| caller.contains(&format!("  {name}("))) {
            functions.push(if starter == Starter::Blank { format!("{signature}\n    pass") } else { function.into() });
        }
    }
    let note = if base == 1 { "# a[0] is None, and the root is a[1].\n" } else { "" };
    format!("{note}{}\n", functions.join("\n\n"))
}
